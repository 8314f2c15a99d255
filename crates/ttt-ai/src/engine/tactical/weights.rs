//! The fitted weights. `cargo xtask tune` prints this file, so don't edit it by hand.

use super::network::Weights;

#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = Weights {
    mover: [
        [    0,     0,     0,     0,     0,     0,     0,     0], // Dead, Dead
        [    6,     2,     3,    11,     1,     3,     0,    -5], // One, Dead
        [    2,    -2,     0,    -6,     3,     8,     1,     2], // One, One
        [    1,    -1,     3,   -28,     0,     3,     9,     4], // OpenOne, Dead
        [   -9,    -8,    -1,   -19,     9,     7,    12,    -2], // OpenOne, One
        [    9,     7,    10,     2,    11,     4,    21,    -5], // OpenOne, OpenOne
        [    2,   -10,     2,    -8,    -2,     1,     6,     7], // Two, Dead
        [    0,     3,    -2,     1,     3,    -3,    -6,     3], // Two, One
        [    0,    -6,     7,   -20,    -5,     2,    12,   -13], // Two, OpenOne
        [  -15,    -5,     7,    51,   -14,    -3,    45,   -12], // Two, Two
        [  -43,   -20,   -12,   -14,    17,    34,    18,   -16], // OpenTwo, Dead
        [    2,    -9,    -3,    -7,   -12,    -3,    13,     5], // OpenTwo, One
        [   10,     6,     8,    26,    25,   -13,    17,   -12], // OpenTwo, OpenOne
        [   36,   -20,    -7,   -35,    35,   -46,   -13,    35], // OpenTwo, Two
        [   43,     2,    21,    46,    25,  -164,    77,   -81], // OpenTwo, OpenTwo
        [   -2,   -33,     8,   -24,     8,    13,    28,     3], // WideTwo, Dead
        [    2,    -3,    -1,   -22,    12,     6,    -3,    10], // WideTwo, One
        [   29,    22,    10,    46,    27,   -33,    48,    14], // WideTwo, OpenOne
        [   40,   -37,     3,   -32,    44,     6,    30,    41], // WideTwo, Two
        [   98,   -15,    42,    76,    24,  -187,    87,   -37], // WideTwo, OpenTwo
        [  105,     6,    62,   112,    70,  -213,   146,  -112], // WideTwo, WideTwo
        [  -26,   -22,     2,    -8,   -10,     7,    -1,   -11], // Three, Dead
        [   27,   -21,     3,   -15,    -2,     9,    10,     0], // Three, One
        [   42,    -7,    14,   -12,     6,   -12,    78,    -9], // Three, OpenOne
        [   32,    25,    19,    17,     7,  -110,    67,   -59], // Three, Two
        [   81,   -70,    32,   -19,    78,   -11,   206,    15], // Three, OpenTwo
        [   87,   -64,    51,    92,    38,   -29,   263,  -131], // Three, WideTwo
        [  247,   -69,    29,   -85,   -45,   -31,   214,  -100], // Three, Three
        [  -14,    -5,    -6,   -47,   -12,   -27,   114,   -90], // OpenThree, Dead
        [   88,   -58,    28,   -16,    22,   -10,   120,   -12], // OpenThree, One
        [   89,   -53,    74,    57,    40,   -69,   148,    12], // OpenThree, OpenOne
        [  149,   -41,    56,   -27,    -1,    16,   170,  -107], // OpenThree, Two
        [  173,  -659,   181,    22,   -25,  -132,   275,  -168], // OpenThree, OpenTwo
        [  227,  -592,   205,    87,    49,  -186,   240,  -363], // OpenThree, WideTwo
        [  229,  -424,   119,   -33,    28,    -5,   380,  -262], // OpenThree, Three
        [ -142,  -485,  -126,   -77,    77,  -341,   365,  -743], // OpenThree, OpenThree
        [   49,   -69,     6,  -113,    26,   -47,    74,   -20], // Four, Dead
        [  120,   -22,    23,   -16,    47,    52,   215,  -225], // Four, One
        [  156,   -84,    61,    16,     6,    40,   314,  -150], // Four, OpenOne
        [  149,  -133,   116,  -128,    35,   -77,   267,   -40], // Four, Two
        [  384,  -669,   303,    74,   -75,  -173,   421,  -710], // Four, OpenTwo
        [  233,  -670,   353,  -192,   155,  -131,   417,  -428], // Four, WideTwo
        [  -18,  -254,    85,  -150,   100,    36,   453,   -92], // Four, Three
        [  -40,    98,  -226,  -446,   127,   -98,   191,  -120], // Four, OpenThree
        [    0,     0,     0,     0,     0,     0,     0,     0], // Four, Four
        [  156,  -194,   268,    45,   210,  -194,   199,  -284], // OpenFour, Dead
        [  234,   -53,   327,  -127,   189,  -162,   161,  -123], // OpenFour, One
        [  808,  -174,   424,  -166,   293,  -210,   461,  -255], // OpenFour, OpenOne
        [   87,   -71,    48,    -9,   -42,    57,   -87,   -35], // OpenFour, Two
        [  102,    10,   -83,    14,   -60,   -71,    28,    59], // OpenFour, OpenTwo
        [   13,   -19,   -37,    27,    55,   -60,    79,    80], // OpenFour, WideTwo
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
        [    4,     7,    -2,    -2,    -2,     7,     6,     0], // One, Dead
        [   -2,     0,    -1,     4,    10,    -3,     1,     3], // One, One
        [   -9,    -6,    -7,     9,    11,     0,   -17,    -2], // OpenOne, Dead
        [   -4,   -13,    -8,     3,    -2,    10,    -7,     4], // OpenOne, One
        [    2,     3,    -5,    13,    -1,     4,    -5,    15], // OpenOne, OpenOne
        [   -1,     1,    -5,     0,    -2,   -15,    -5,     8], // Two, Dead
        [   -3,     0,     1,   -17,    16,    -5,    -7,    10], // Two, One
        [   -8,   -10,   -10,    10,     6,    -1,   -18,     9], // Two, OpenOne
        [   13,   -16,    -6,     4,   -48,    36,    23,   -29], // Two, Two
        [   -2,   -26,   -18,   -20,    30,    18,   -27,    10], // OpenTwo, Dead
        [   -9,    -1,    -6,   -14,    10,   -12,    -5,    12], // OpenTwo, One
        [   10,    13,     1,    10,   -10,     9,     6,    26], // OpenTwo, OpenOne
        [  -28,    -2,   -10,     6,     7,    35,     3,    -1], // OpenTwo, Two
        [    6,    22,    27,    86,  -186,    40,    32,    -1], // OpenTwo, OpenTwo
        [  -21,    -4,    -8,    24,     7,    -6,   -15,    17], // WideTwo, Dead
        [    1,   -10,    -3,    21,    30,    18,   -18,    -3], // WideTwo, One
        [   20,    19,    12,    27,    -7,    15,     9,    41], // WideTwo, OpenOne
        [  -17,    22,    -1,     6,     0,    12,    -3,    37], // WideTwo, Two
        [  -30,    66,    29,    81,  -115,    38,    48,    54], // WideTwo, OpenTwo
        [   28,    86,    27,   158,  -240,   120,    70,    -8], // WideTwo, WideTwo
        [   -3,   -25,   -32,     3,    -5,    10,     0,     2], // Three, Dead
        [  -14,    29,    -4,    -5,     6,    11,   -22,   -17], // Three, One
        [  -19,    21,    -9,    12,     3,   -10,   -38,    61], // Three, OpenOne
        [  -27,    53,    16,    73,  -104,    24,    -2,    12], // Three, Two
        [  -88,    20,    27,   134,     2,    56,   -10,   103], // Three, OpenTwo
        [  -21,    55,   -11,   133,  -146,   -49,     6,   125], // Three, WideTwo
        [  -98,    83,   -41,   194,    33,   -35,   -41,   105], // Three, Three
        [  -22,   -72,   -13,    55,   -74,    18,   -46,    26], // OpenThree, Dead
        [  -30,    46,    -2,    67,    -7,     5,   -55,    68], // OpenThree, One
        [  -62,    81,     5,   166,   -76,    -1,    34,    55], // OpenThree, OpenOne
        [   31,    85,   -17,    95,   -28,   -51,   -48,   199], // OpenThree, Two
        [ -362,   145,    34,   257,  -258,    71,   -34,    30], // OpenThree, OpenTwo
        [ -514,   239,    65,   323,  -313,   -11,   -38,    69], // OpenThree, WideTwo
        [ -259,   161,    24,   387,  -201,     6,   -11,    71], // OpenThree, Three
        [ -463,   207,    12,   167,  -342,   131,  -133,    16], // OpenThree, OpenThree
        [  -87,    20,   -39,    53,  -111,   -11,  -108,    45], // Four, Dead
        [ -185,   110,    51,   151,   -19,   -10,  -170,    80], // Four, One
        [ -151,    65,   -17,   181,     5,   -82,   -89,   210], // Four, OpenOne
        [ -362,   119,   -10,   243,  -116,    -7,  -100,   123], // Four, Two
        [ -261,   233,  -162,   410,  -337,   -75,   -50,   111], // Four, OpenTwo
        [ -107,   162,  -185,   327,  -200,    43,   -19,   323], // Four, WideTwo
        [ -307,   -16,  -620,   439,     4,    35,  -209,    76], // Four, Three
        [ -773,   131, -1667,   521,   -94,    39,  -708,    42], // Four, OpenThree
        [  -90,   -97,  -410,   340,   -83,    12,  -438,   200], // Four, Four
        [ -108,   -30,  -747,   183,  -123,    77,  -386,    52], // OpenFour, Dead
        [ -249,   230, -1052,   228,  -104,    56,  -287,   153], // OpenFour, One
        [ -113,   256,  -973,   356,    63,  -209,   -45,   447], // OpenFour, OpenOne
        [ -403,   303, -1145,   396,     5,  -114,  -270,    63], // OpenFour, Two
        [ -694,   329, -1085,   267,  -195,   -90,  -447,   109], // OpenFour, OpenTwo
        [ -695,   160, -1173,   252,  -323,  -360,  -201,   169], // OpenFour, WideTwo
        [ -510,   -81,  -414,   424,    48,   -13,  -214,   265], // OpenFour, Three
        [  -79,  -174,   -80,  -273,   129,   -36,    -9,   -26], // OpenFour, OpenThree
        [  -78,    -1,   -84,  -122,   109,    91,     0,   -70], // OpenFour, Four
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
    bias: [-1279, 103, -221, -2999, -1889, -2635, -3886, -3306],
    output: [996, -955, 1285, -383, 324, -310, 299, -307],
    priority: [
        [ -940, -1006], // Dead, Dead
        [ -851,  -850], // One, Dead
        [ -745,  -723], // One, One
        [ -847,  -911], // OpenOne, Dead
        [ -681,  -844], // OpenOne, One
        [ -458,  -752], // OpenOne, OpenOne
        [ -747,  -708], // Two, Dead
        [ -519,  -755], // Two, One
        [ -418,  -648], // Two, OpenOne
        [ -464,  -733], // Two, Two
        [ -490,  -550], // OpenTwo, Dead
        [ -409,  -642], // OpenTwo, One
        [  -71,  -562], // OpenTwo, OpenOne
        [ -209,  -506], // OpenTwo, Two
        [  189,  -326], // OpenTwo, OpenTwo
        [ -221,  -433], // WideTwo, Dead
        [ -105,  -450], // WideTwo, One
        [  387,  -165], // WideTwo, OpenOne
        [  149,  -236], // WideTwo, Two
        [  555,   -40], // WideTwo, OpenTwo
        [  750,   222], // WideTwo, WideTwo
        [  -99,  -261], // Three, Dead
        [ -106,  -438], // Three, One
        [  385,   -37], // Three, OpenOne
        [  151,  -197], // Three, Two
        [  622,   118], // Three, OpenTwo
        [  767,   279], // Three, WideTwo
        [  869,   250], // Three, Three
        [  583,   232], // OpenThree, Dead
        [  660,    70], // OpenThree, One
        [ 1116,   585], // OpenThree, OpenOne
        [  959,   553], // OpenThree, Two
        [ 1466,   754], // OpenThree, OpenTwo
        [ 1364,   931], // OpenThree, WideTwo
        [ 1042,  1171], // OpenThree, Three
        [ 1150,  1424], // OpenThree, OpenThree
        [ 1495,   647], // Four, Dead
        [ 1071,   358], // Four, One
        [ 1112,   806], // Four, OpenOne
        [ 1130,  1035], // Four, Two
        [ 1193,  1536], // Four, OpenTwo
        [  745,  1474], // Four, WideTwo
        [ 1549,  1676], // Four, Three
        [ -345,  3122], // Four, OpenThree
        [    0,   634], // Four, Four
        [  503,  1802], // OpenFour, Dead
        [ 1081,  1461], // OpenFour, One
        [ 2712,  1837], // OpenFour, OpenOne
        [   18,  2142], // OpenFour, Two
        [   74,  2809], // OpenFour, OpenTwo
        [   16,  2530], // OpenFour, WideTwo
        [    0,  2532], // OpenFour, Three
        [    0,  2024], // OpenFour, OpenThree
        [    0,   225], // OpenFour, Four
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
