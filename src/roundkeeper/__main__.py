from roundkeeper.cli.launch import launch

launch()
