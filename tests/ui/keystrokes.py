"""What terminals send for single keys that take several bytes."""

ALT = [f"\x1b{key}" for key in "1234qsthlu?/ \r\x7f\x08ěO["]
SEQUENCES = [
    *(f"\x1b[1;{modifiers}{key}" for modifiers in range(2, 17) for key in "ABCDHFPQS"),
    *(f"\x1b[{key};{modifiers}~" for key in (2, 3, 5, 6, 15, 24) for modifiers in (2, 3, 5, 9)),
    *("\x1b\x1b[A", "\x1b\x1bOD", "\x1b\x1b[3~"),  # Option on a Mac, Alt in rxvt
    *("\x1bOP", "\x1bOS", "\x1bO2P", "\x1bO1;2Q", "\x1b[15~", "\x1b[[A"),  # function keys
    *(f"\x1bO{key}" for key in "pqrstuvwxyMjklmnoX"),  # the keypad
    *("\x1b[2$", "\x1b[3^", "\x1b[11@", "\x1b[a"),  # rxvt
    *("\x1b[49;3u", "\x1b[57399;1:3u", "\x1b[27;3;49~", "\x1b[49;2;49;1;0;1_"),  # kitty, and others
    *("\x1b[I", "\x1b[O", "\x1b[?1;2c", "\x1b[?2004;1$y"),  # focus, and answers to queries
    *("\x1b]11;rgb:1212/1212/1212\x07", "\x1bP>|xterm(390)\x1b\\"),
]
