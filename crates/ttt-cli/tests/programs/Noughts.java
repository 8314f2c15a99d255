import java.util.Scanner;

/** A correct game for two, whose board is a static field. The tests put code in place of the two comments. */
public class Noughts {
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };
    static final char[] grid = "---------".toCharArray();

    static boolean hasWon(char mark) {
        for (int[] line : LINES) {
            if (grid[line[0]] == mark && grid[line[1]] == mark && grid[line[2]] == mark) return true;
        }
        return false;
    }

    static int ask(Scanner keys, char mark) {
        while (true) {
            System.out.print("Where does " + mark + " go? ");
            String reply = keys.nextLine();
            if (reply.matches("[1-9]") && grid[reply.charAt(0) - '1'] == '-') return reply.charAt(0) - '1';
        }
    }

    public static void main(String[] args) throws Exception {
        /* SETUP */
        Scanner keys = new Scanner(System.in);
        String result = "Nobody has won";
        for (char mark : "XOXOXOXOX".toCharArray()) {
            grid[ask(keys, mark)] = mark;
            for (int row = 0; row < 3; row++) System.out.println(new String(grid, 3 * row, 3));
            if (hasWon(mark)) {
                result = mark + " has won";
                break;
            }
        }
        System.out.println(result);
        keys.close();
        /* END */
    }
}
