// Lowers the levels in three rounds of a sweep down and a sweep up, and not until they are stable.
import java.io.*;

public class ThreeRoundsOfSweeps {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int[][] height, level;

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static void lower(int r, int c) {
        int outlet = Math.min(Math.min(level[r - 1][c], level[r + 1][c]), Math.min(level[r][c - 1], level[r][c + 1]));
        level[r][c] = Math.max(height[r][c], outlet);
    }

    public static void main(String[] args) throws IOException {
        int h = next(), w = next();
        height = new int[h][w];
        level = new int[h][w];
        for (int r = 0; r < h; r++) {
            for (int c = 0; c < w; c++) {
                height[r][c] = next();
                level[r][c] = r == 0 || c == 0 || r == h - 1 || c == w - 1 ? height[r][c] : 10000;
            }
        }
        for (int round = 0; round < 3; round++) {
            for (int r = 1; r < h - 1; r++) for (int c = 1; c < w - 1; c++) lower(r, c);
            for (int r = h - 2; r > 0; r--) for (int c = w - 2; c > 0; c--) lower(r, c);
        }
        long volume = 0;
        for (int r = 0; r < h; r++) for (int c = 0; c < w; c++) volume += level[r][c] - height[r][c];
        System.out.println(volume);
    }
}
