def main() -> None:
    from pondlight import cli  # not above, since every child process imports this file again

    cli.main()


if __name__ == "__main__":
    main()
