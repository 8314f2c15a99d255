//! The fitted weights. `cargo xtask tune` prints this file, so don't edit it by hand.

use super::network::Weights;

#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = Weights {
    mover: [
        [    0,     0,     0,     0,     0,     0,     0,     0], // Dead, Dead
        [    3,     1,     5,     2,    -3,     3,    -4,     0], // One, Dead
        [   -2,     1,    -2,    -5,    -1,     3,    -2,     1], // One, One
        [   -2,    -5,    -5,    -6,     3,     1,     0,     1], // OpenOne, Dead
        [   -2,    -4,    -3,   -10,     6,     0,     4,     2], // OpenOne, One
        [    4,     3,     3,     1,     9,     2,     5,     2], // OpenOne, OpenOne
        [   -1,    -1,     0,    -2,    -2,     5,    -1,     3], // Two, Dead
        [   -1,     0,    -5,    -1,    -1,     6,    -1,     2], // Two, One
        [    1,    -5,    -2,    -6,     7,    -2,     2,     3], // Two, OpenOne
        [    6,    17,    16,     8,    -2,   -11,    -3,   -10], // Two, Two
        [  -12,    -7,    -4,   -15,    19,     9,     0,    10], // OpenTwo, Dead
        [   -5,    -3,    -2,     6,     9,     4,    -3,     7], // OpenTwo, One
        [    7,     5,    11,    13,    12,    -8,     2,    -1], // OpenTwo, OpenOne
        [    0,   -10,    12,     8,    18,   -11,    -5,    -2], // OpenTwo, Two
        [   34,    12,    40,    32,    19,   -78,    37,   -38], // OpenTwo, OpenTwo
        [    1,   -22,    -2,   -16,    12,    -6,     6,    15], // WideTwo, Dead
        [   -2,    -6,    -2,     0,    22,     3,     0,    17], // WideTwo, One
        [   14,    15,    15,    26,    29,   -10,     1,    -3], // WideTwo, OpenOne
        [   10,   -14,    19,    -8,    15,   -15,    23,     8], // WideTwo, Two
        [   50,    13,    59,    51,     0,   -80,    44,   -79], // WideTwo, OpenTwo
        [   58,    23,    64,    68,    24,  -111,    58,  -140], // WideTwo, WideTwo
        [   -6,    -5,    -3,    -7,     8,     0,    -1,    -3], // Three, Dead
        [   10,    -4,     5,     5,    -1,    -1,    -3,   -18], // Three, One
        [   11,    -9,    26,    -6,    16,   -10,    18,    -6], // Three, OpenOne
        [   24,   -16,    11,    -3,    19,    -7,    35,   -21], // Three, Two
        [   38,   -13,    28,    13,    33,   -56,    58,   -39], // Three, OpenTwo
        [   43,   -24,    61,     6,    49,   -58,    87,   -30], // Three, WideTwo
        [   56,   -34,    20,   -23,    87,   -13,    82,    -1], // Three, Three
        [    0,   -28,    16,   -23,    34,   -17,    20,   -21], // OpenThree, Dead
        [   33,   -21,    42,    -3,    18,   -42,    52,     8], // OpenThree, One
        [   46,    -6,    62,    30,    30,   -58,    93,   -10], // OpenThree, OpenOne
        [   37,   -39,    12,   -36,    58,   -54,    46,   -25], // OpenThree, Two
        [  122,  -360,    86,    21,    -1,   -87,   127,  -147], // OpenThree, OpenTwo
        [  114,  -312,    92,    29,    11,  -135,   142,  -216], // OpenThree, WideTwo
        [   58,  -283,    91,     0,    18,     5,   112,  -200], // OpenThree, Three
        [ -369,   -71,   -29,   -51,    34,  -162,    16,  -187], // OpenThree, OpenThree
        [    9,   -47,    10,   -44,    32,   -13,    20,   -34], // Four, Dead
        [   31,   -43,    31,    18,    63,   -74,    57,   -30], // Four, One
        [   61,    -1,    81,   -25,    77,   -43,    91,   -26], // Four, OpenOne
        [   22,   -89,    39,   -34,    79,   -20,   119,   -13], // Four, Two
        [  125,  -386,   100,   -99,   122,   -62,   128,  -157], // Four, OpenTwo
        [  129,  -474,    82,   -64,     4,   -55,   296,  -167], // Four, WideTwo
        [  -12,  -112,    48,   -78,   115,   -35,   127,  -111], // Four, Three
        [  -43,   -20,   -18,   -20,    -6,   -10,    18,   -20], // Four, OpenThree
        [    0,     0,     0,     0,     0,     0,     0,     0], // Four, Four
        [  143,   -49,    71,   -52,    64,   -45,    79,   -60], // OpenFour, Dead
        [  373,  -216,   154,  -126,   112,  -170,   214,  -171], // OpenFour, One
        [  314,  -186,   255,  -113,   141,   -80,   187,  -138], // OpenFour, OpenOne
        [    2,    -1,     2,     0,     0,     1,    -2,    -1], // OpenFour, Two
        [   39,   -14,     5,   -17,    11,   -14,    17,    -9], // OpenFour, OpenTwo
        [    9,    -4,     0,    -4,     4,    -2,     5,    -1], // OpenFour, WideTwo
        [    0,     0,     0,     0,     0,     0,     0,     0], // OpenFour, Three
        [    0,     0,     0,     0,     0,     0,     0,     0], // OpenFour, OpenThree
        [    0,     0,     0,     0,     0,     0,     0,     0], // OpenFour, Four
        [    0,     0,     0,     0,     0,     0,     0,     0], // OpenFour, OpenFour
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Dead
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, One
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenOne
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Two
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenTwo
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, WideTwo
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Three
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenThree
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Four
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenFour
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Five
    ],
    opponent: [
        [    0,     0,     0,     0,     0,     0,     0,     0], // Dead, Dead
        [   -1,     4,     0,    -4,     0,    -1,     1,     0], // One, Dead
        [    2,    -3,     2,    -2,     3,     0,    -7,     0], // One, One
        [   -2,    -4,    -2,    -3,     1,    -2,    -6,     2], // OpenOne, Dead
        [   -3,    -5,    -2,     1,     1,    -1,    -8,     6], // OpenOne, One
        [    0,     1,     2,     7,     3,     2,    -1,     7], // OpenOne, OpenOne
        [    0,    -2,     2,    -2,     2,    -2,    -3,     0], // Two, Dead
        [    1,    -2,     4,    -8,     3,    -1,    -4,    -1], // Two, One
        [   -3,    -2,    -4,     5,     2,    -4,    -2,     8], // Two, OpenOne
        [    5,     6,     3,    -7,   -13,     9,    -3,    -1], // Two, Two
        [   -8,   -12,     4,    -2,    13,    -2,   -15,    13], // OpenTwo, Dead
        [   -2,    -3,     2,    -8,    11,     0,    -1,     8], // OpenTwo, One
        [    3,     4,     1,     4,    -1,    10,     9,    12], // OpenTwo, OpenOne
        [   -8,     1,   -13,    -7,     8,     9,    -1,    14], // OpenTwo, Two
        [    7,    34,   -28,    40,   -53,    22,    34,    -2], // OpenTwo, OpenTwo
        [  -10,     1,   -20,     3,    15,    -5,    -9,    13], // WideTwo, Dead
        [   -6,    -9,     1,    -2,    15,     4,    -1,    15], // WideTwo, One
        [    6,    13,     6,    13,    -6,    11,    19,    17], // WideTwo, OpenOne
        [   -9,     8,   -14,    20,     8,     3,     2,    16], // WideTwo, Two
        [    8,    33,   -27,    42,   -72,    34,    39,     4], // WideTwo, OpenTwo
        [   14,    44,    -7,    65,  -117,    39,    44,    18], // WideTwo, WideTwo
        [   -1,    -2,    -5,    -2,    -2,    -4,   -13,     8], // Three, Dead
        [   -4,     6,     0,    -1,   -19,     2,    15,     3], // Three, One
        [   -9,    15,    -9,    20,     2,    15,     0,    12], // Three, OpenOne
        [   -8,    30,   -29,    38,   -19,    11,     2,    11], // Three, Two
        [   -4,    15,   -49,    29,   -43,    18,    18,    47], // Three, OpenTwo
        [  -16,    32,   -45,    80,   -29,    39,     4,    33], // Three, WideTwo
        [    1,     3,   -58,    79,   -26,    56,   -49,    58], // Three, Three
        [  -19,   -13,   -19,     9,   -21,    14,   -13,    36], // OpenThree, Dead
        [  -12,    19,   -26,    53,    -3,    30,    -2,    18], // OpenThree, One
        [   -2,    51,   -44,    79,   -19,    35,    13,    18], // OpenThree, OpenOne
        [  -16,    38,   -26,    75,   -39,    24,   -15,    19], // OpenThree, Two
        [  -12,   115,  -295,   116,  -131,    61,    12,     2], // OpenThree, OpenTwo
        [  -28,   110,  -285,   139,  -110,    33,    22,    26], // OpenThree, WideTwo
        [  -35,   100,  -174,    99,  -151,    32,    12,    39], // OpenThree, Three
        [ -126,    65,  -194,    18,  -287,   -12,    61,    27], // OpenThree, OpenThree
        [  -11,    20,   -83,    21,   -31,    12,   -42,    39], // Four, Dead
        [   11,    46,   -73,    60,   -71,    51,     4,    40], // Four, One
        [  -30,    43,   -54,   122,     8,    60,    -7,    54], // Four, OpenOne
        [  -30,    21,   -81,   111,   -32,    14,   -46,    59], // Four, Two
        [ -137,    76,   -74,   162,   -79,   101,   -49,    70], // Four, OpenTwo
        [ -224,    75,   -38,   222,   -68,    72,   -13,    29], // Four, WideTwo
        [ -180,    -9,   -21,   147,   -19,    45,  -150,    42], // Four, Three
        [ -775,   -24,   -70,   189,   -30,    69,  -350,    28], // Four, OpenThree
        [ -208,    -7,   -26,    85,  -111,    25,  -128,    32], // Four, Four
        [ -387,    38,   -40,    57,   -78,    49,  -134,    64], // OpenFour, Dead
        [ -677,   117,   -40,   136,   -93,    66,   -58,    59], // OpenFour, One
        [ -625,   107,     5,   268,    24,    94,   -73,    67], // OpenFour, OpenOne
        [ -396,     2,   -33,   190,   -13,    50,  -171,    87], // OpenFour, Two
        [ -363,   124,  -298,   178,   -48,    56,  -142,    65], // OpenFour, OpenTwo
        [ -351,    82,  -227,    81,  -102,    33,  -169,    27], // OpenFour, WideTwo
        [ -112,    38,   -55,   129,  -115,     4,  -139,    16], // OpenFour, Three
        [    1,   -63,    40,  -158,     5,    -8,    26,   -74], // OpenFour, OpenThree
        [   -1,   -18,    -6,   -18,     0,     0,    -2,   -19], // OpenFour, Four
        [   -1,     2,    -1,    -5,     1,    -1,    -2,    -4], // OpenFour, OpenFour
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Dead
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, One
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenOne
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Two
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenTwo
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, WideTwo
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Three
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenThree
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Four
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, OpenFour
        [    0,     0,     0,     0,     0,     0,     0,     0], // Five, Five
    ],
    bias: [-48, -61, -389, -522, -2274, -1030, -28, -2744],
    output: [1523, -1257, 1161, -684, 514, -825, 634, -524],
    priority: [
        [-1035, -1292], // Dead, Dead
        [-1022,  -927], // One, Dead
        [ -760,  -751], // One, One
        [ -987,  -928], // OpenOne, Dead
        [ -784,  -881], // OpenOne, One
        [ -521,  -744], // OpenOne, OpenOne
        [ -802,  -801], // Two, Dead
        [ -622,  -801], // Two, One
        [ -495,  -688], // Two, OpenOne
        [ -519,  -814], // Two, Two
        [ -610,  -536], // OpenTwo, Dead
        [ -497,  -660], // OpenTwo, One
        [  -62,  -532], // OpenTwo, OpenOne
        [ -237,  -475], // OpenTwo, Two
        [  192,  -418], // OpenTwo, OpenTwo
        [ -289,  -401], // WideTwo, Dead
        [ -213,  -431], // WideTwo, One
        [  397,  -203], // WideTwo, OpenOne
        [   72,  -295], // WideTwo, Two
        [  556,   -57], // WideTwo, OpenTwo
        [  812,   307], // WideTwo, WideTwo
        [  -77,   -86], // Three, Dead
        [ -116,  -477], // Three, One
        [  223,   -74], // Three, OpenOne
        [ -100,   -15], // Three, Two
        [  564,    12], // Three, OpenTwo
        [  751,   240], // Three, WideTwo
        [  464,   896], // Three, Three
        [  674,   425], // OpenThree, Dead
        [  661,   169], // OpenThree, One
        [ 1074,   696], // OpenThree, OpenOne
        [ 1033,   725], // OpenThree, Two
        [ 1628,   979], // OpenThree, OpenTwo
        [ 1383,  1158], // OpenThree, WideTwo
        [ 1358,  1290], // OpenThree, Three
        [   66,  1556], // OpenThree, OpenThree
        [ 1789,   730], // Four, Dead
        [ 1005,   442], // Four, One
        [ 1008,   951], // Four, OpenOne
        [ 1237,  1205], // Four, Two
        [ 1470,  1643], // Four, OpenTwo
        [ 1104,  1687], // Four, WideTwo
        [ 1330,  1654], // Four, Three
        [  159,  3030], // Four, OpenThree
        [    0,  1111], // Four, Four
        [  497,  2019], // OpenFour, Dead
        [ 1405,  1746], // OpenFour, One
        [ 2778,  2125], // OpenFour, OpenOne
        [   36,  2473], // OpenFour, Two
        [   81,  3330], // OpenFour, OpenTwo
        [   21,  3103], // OpenFour, WideTwo
        [    0,  2468], // OpenFour, Three
        [    0,  2408], // OpenFour, OpenThree
        [    0,   182], // OpenFour, Four
        [    0,     0], // OpenFour, OpenFour
        [    0,     0], // Five, Dead
        [    0,     0], // Five, One
        [    0,     0], // Five, OpenOne
        [    0,     0], // Five, Two
        [    0,     0], // Five, OpenTwo
        [    0,     0], // Five, WideTwo
        [    0,     0], // Five, Three
        [    0,     0], // Five, OpenThree
        [    0,     0], // Five, Four
        [    0,     0], // Five, OpenFour
        [    0,     0], // Five, Five
    ],
};
