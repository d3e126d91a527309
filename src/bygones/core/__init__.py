"""What all games share: the game object, options, events, files and the kernel contract."""
