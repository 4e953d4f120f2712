from multiprocessing import freeze_support

from yahtzee_ui.cli import main

if __name__ == "__main__":
    freeze_support()  # in the single-file program, NiceGUI's child processes start here too
    main()
