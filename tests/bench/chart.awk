# Draws the rows of run.sh as pairs of bars. The fields are the title, our time in the second, and the peer's in the fifth.
function bar(y, time, colour, label,    width) {
    width = 400 * time / (ours[row] > theirs[row] ? ours[row] : theirs[row])
    printf "<rect x='230' y='%d' width='%.1f' height='14' fill='%s'/>", y, width, colour
    printf "<text x='%.1f' y='%d'>%s, %.0f ms</text>\n", 236 + width, y + 12, label, time
}

{
    titles[NR] = $1
    ours[NR] = $2 + 0
    theirs[NR] = $5 + 0
}

END {
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='%d' font-family='sans-serif' font-size='13'>\n", 46 * NR + 10
    print "<rect width='100%' height='100%' fill='white'/>"
    for (row = 1; row <= NR; row++) {
        printf "<text x='220' y='%d' text-anchor='end'>%s</text>\n", 46 * row - 14, titles[row]
        bar(46 * row - 34, ours[row], "#0b6bcb", "TestTrace")
        bar(46 * row - 18, theirs[row], "#b0b7c0", "Other selector")
    }
    print "</svg>"
}
