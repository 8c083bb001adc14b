from longroom.cli import main

main()
