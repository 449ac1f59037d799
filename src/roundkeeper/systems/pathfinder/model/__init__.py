"""What a Pathfinder creature, ability and effect are: plain records that hold no rule."""
