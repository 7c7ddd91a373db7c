from embedgrade.cli import main

main()
