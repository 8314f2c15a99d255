import java.util.Scanner;

/** A starter bot for `ttt check java Bot.java`. Improve `choose` until it can't be beaten. */
public class Bot {
    // Cells count from 0 here, in reading order.
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };

    /** Whether `mark` would make a line by playing `cell`. */
    static boolean wins(String cells, char mark, int cell) {
        char[] after = cells.toCharArray();
        after[cell] = mark;
        for (int[] line : LINES)
            if (after[line[0]] == mark && after[line[1]] == mark && after[line[2]] == mark) return true;
        return false;
    }

    /** Win, else block, else the centre, a corner, an edge. `cells` is like "X...O...X". */
    static int choose(String cells, char me) {
        for (char mark : new char[] {me, me == 'X' ? 'O' : 'X'})
            for (int cell = 0; cell < 9; cell++)
                if (cells.charAt(cell) == '.' && wins(cells, mark, cell)) return cell;
        for (int cell : new int[] {4, 0, 2, 6, 8, 1, 3, 5, 7})
            if (cells.charAt(cell) == '.') return cell;
        throw new IllegalArgumentException("the board is full");
    }

    public static void main(String[] args) {
        Scanner questions = new Scanner(System.in);
        while (questions.hasNext()) {
            String cells = questions.next().replace("/", "");
            char me = questions.next().charAt(0);
            // ttt counts squares from 1. Send any debug text to System.err.
            System.out.println(choose(cells, me) + 1);
            System.out.flush();
        }
    }
}
