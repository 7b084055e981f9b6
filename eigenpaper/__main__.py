from eigenpaper.cli import main

main(prog_name="eigenpaper")
