from sayagain_streams.cli import main

main(prog_name="sayagain")
