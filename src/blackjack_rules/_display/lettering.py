"""Letters as strokes of a pen, since a program that turns a picture into a PNG may have no font.

Capitals stand 14 units high, from the top at 0 down to the baseline. Small letters start at 4.
"""

import unicodedata

HEIGHT = 14
_GAP = 4  # Between the strokes of two letters.

# Each letter, its width, and its strokes as an SVG path from its top left corner.
_TABLE = r"""
A 12 m0 14 6-14 6 14m-10-4h8
B 9 m0 7h5c6 0 6 7 0 7h-5v-14h4c6 0 6 7 0 7
C 11 m11 2a6.5 7 0 1 0 0 10
D 11 m0 0v14h4c9 0 9-14 0-14z
E 9 m9 0h-9v14h9m-9-7h8
F 8 m9 0h-9v14m0-7h8
G 12 m11 2a6.5 7 0 1 0 1 9v-3h-5
H 10 m0 0v14m10 0v-14m-10 7h10
I 0 m0 0v14
J 7 m7 0v10c0 5-7 5-7 1
K 10 m0 0v14m9-14-9 9m3-3 7 8
L 8 m0 0v14h8
M 14 m0 14v-14l7 13 7-13v14
N 10 m0 14v-14l10 14v-14
O 12 m0 7a6 7 0 0 0 12 0 6 7 0 0 0-12 0
P 9 m0 14v-14h5c6 0 6 8 0 8h-5
Q 12 m0 7a6 7 0 0 0 12 0 6 7 0 0 0-12 0m7 3 5 5
R 10 m0 14v-14h5c6 0 6 8 0 8h-5m5 0 5 6
S 10 m9 2c-3-4-9-2-9 1 0 5 10 2 10 7 0 5-8 5-10 2
T 10 m0 0h10m-5 0v14
U 10 m0 0v9a5 5 0 0 0 10 0v-9
V 12 m0 0 6 14 6-14
W 16 m0 0 4 14 4-13 4 13 4-14
X 10 m0 0 10 14m0-14-10 14
Y 10 m0 0 5 8 5-8m-5 8v6
Z 10 m0 0h10l-10 14h10
a 8 m1 5c2-2 7-1 7 2v7m0-6c-11 0-10 10 0 4
b 9 m0 0v14m0-5a4.5 5 0 0 0 9 0 4.5 5 0 0 0-9 0
c 8 m8 6a4.5 5 0 1 0 0 6
d 9 m9 0v14m0-5a4.5 5 0 0 0-9 0 4.5 5 0 0 0 9 0
e 9 m0 9h9a4.5 5 0 1 0-1 3.2
f 5 m6 0q-4-1-4 3v11m-2-10h5
g 9 m9 4v10c0 5-6 5-8 3m8-8a4.5 5 0 0 0-9 0 4.5 5 0 0 0 9 0
h 8 m0 0v14m0-6c0-5 8-6 8 0v6
i 0 m0 5v9m0-14v.5
j 1 m1 5v10q0 3-3 3m3-18v.5
k 8 m0 0v14m7-10-7 6m3-2 5 6
l 1 m0 0v12q0 2 2 2
m 14 m0 4v10m0-6c0-5 7-6 7 0v6m0-6c0-5 7-6 7 0v6
n 8 m0 4v10m0-6c0-5 8-6 8 0v6
o 9 m0 9a4.5 5 0 0 0 9 0 4.5 5 0 0 0-9 0
p 9 m0 4v14m0-9a4.5 5 0 0 0 9 0 4.5 5 0 0 0-9 0
q 9 m9 4v14m0-9a4.5 5 0 0 0-9 0 4.5 5 0 0 0 9 0
r 5 m0 4v10m0-5q0-5 5-5
s 7 m7 5c-3-2-7-1-7 1 0 4 7 2 7 5 0 4-5 3-7 2
t 5 m1 1v10q0 4 4 3m-6-10h6
u 8 m8 4v10m0-4c0 5-8 6-8 0v-6
v 8 m0 4 4 10 4-10
w 14 m0 4 3 10 4-10 4 10 3-10
x 8 m0 4 8 10m0-10-8 10
y 8 m0 4 4 10m4-10-5 12q-1 2-3 2
z 8 m0 4h8l-8 10h8
0 9 m0 7c0 9.5 9 9.5 9 0s-9-9.5-9 0
1 5 m0 3 4-3v14
2 9 m0 3c1-5 11-4 8 3l-8 8h9
3 9 m0 2c4-5 13 1 4 4.5 9 1 4 11-4 5.5
4 10 m7 14v-14l-7 10h10
5 9 m8 0h-7l-1 6c12-3 12 12 0 7
6 9 m7 0q-7 0-7 9.5a4.5 4.5 0 0 0 9 0 4.5 4.5 0 0 0-9 0
7 9 m0 0h9l-6 14
8 9 m4.5 6.5a3.8 3.25 0 0 0 0-6.5 3.8 3.25 0 0 0 0 6.5 4.5 3.75 0 0 0 0 7.5 4.5 3.75 0 0 0 0-7.5
9 9 m2 14q7 0 7-9.5a4.5 4.5 0 0 0-9 0 4.5 4.5 0 0 0 9 0
! 1 m0 0v9m0 4.5v.5
" 4 m0 0v4m4 0v-4
# 10 m4 1-2 12m6-12-2 12m-5-8h9m-10 4h9
$ 8 m8 3c-3-3-8-1-8 1 0 4 8 2 8 6 0 3-6 4-8 1m4 4v-16
% 13 m2 14 9-14m-9 0a2 3 0 1 0 .1 0m9 8a2 3 0 1 0 .1 0
& 11 m11 14-8-9c-4-7 9-7 2 1-11 7 2 12 6 1
' 0 m0 0v4
( 3 m3-1q-6 9 0 18
) 3 m0-1q6 9 0 18
* 6 m3 0v7m-3-5 6 3m0-3-6 3
+ 8 m0 8h8m-4-4v8
, 1 m1 13-1 4
- 6 m0 8h6
. 0 m0 13.5v.5
/ 6 m0 15 6-16
: 0 m0 5v.5m0 8v.5
; 1 m1 5v.5m0 7.5-1 4
< 8 m8 4-8 4 8 4
= 8 m0 6h8m0 4h-8
> 8 m0 4 8 4-8 4
? 8 m0 2c3-5 12-1 6 3q-2 1-2 4m0 4.5v.5
@ 14 m10 8a3 3 0 1 0 0 .1c0 4 4 4 4 0a7 7 0 1 0-4 6.5
[ 3 m3-1h-3v18h3
\ 6 m0-1 6 16
] 3 m0-1h3v18h-3
^ 8 m0 5 4-5 4 5
_ 9 m0 16h9
` 2 m0 0 2 3
{ 5 m5-1c-6 0 0 9-5 9 5 0-1 9 5 9
| 0 m0-1v18
} 5 m0-1c6 0 0 9 5 9-5 0 1 9-5 9
~ 9 m0 9c3-5 6 3 9-2
· 0 m0 8v.5
"""
_LETTERS = {" ": (3, "")} | {
    letter: (int(width), path)
    for letter, width, path in (row.split(" ", 2) for row in _TABLE.strip().splitlines())
}
_LETTERS["\N{RIGHT SINGLE QUOTATION MARK}"] = _LETTERS["'"]
_DOTLESS_I = 0, "m0 5v9"

# Each accent's strokes, from the middle of the top of its letter.
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "m1-3-2-2",
    "\N{COMBINING ACUTE ACCENT}": "m-1-3 2-2",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "m-3-3 3-2 3 2",
    "\N{COMBINING CARON}": "m-3-5 3 2 3-2",
    "\N{COMBINING TILDE}": "m-3-3c2-4 4 2 6-2",
    "\N{COMBINING DIAERESIS}": "m-2-4v.5m4 0v-.5",
    "\N{COMBINING RING ABOVE}": "m0-2a1.5 1.5 0 1 0-.1 0",
    "\N{COMBINING CEDILLA}": "m0 10q3 4-2 4",
}


def strokes(words: str) -> tuple[int, str] | None:
    """Return the width and the path of a line, or ``None`` if it has a letter that is not here."""
    x, path = 0, ""
    for character in unicodedata.normalize("NFKC", words):  # This also makes every space plain.
        parts = unicodedata.normalize("NFD", character)
        letter, accents = parts[0], parts[1:]
        if letter not in _LETTERS or not _ACCENTS.keys() >= set(accents):
            return None
        width, drawn = _DOTLESS_I if letter == "i" and accents else _LETTERS[letter]
        path += drawn and f"M{x} 0{drawn}"
        for accent in accents:
            top = 0 if letter.isupper() and accent != "\N{COMBINING CEDILLA}" else 4
            path += f"M{x + width / 2:g} {top}{_ACCENTS[accent]}"
        x += width + _GAP
    return max(x - _GAP, 0), path
