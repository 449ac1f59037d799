from roundkeeper.cli.main import main

main()
