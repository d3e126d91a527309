from bygones.cli.app import main

main()
