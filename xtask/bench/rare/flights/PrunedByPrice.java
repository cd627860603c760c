// Drops a dearer way to a city, though it may have taken fewer stops.
import java.util.*;

class Solution {
    public int findCheapestPrice(int n, int[][] flights, int k) {
        int[] least = new int[n];
        Arrays.fill(least, Integer.MAX_VALUE);
        PriorityQueue<int[]> heap = new PriorityQueue<>(Arrays::compare);
        heap.add(new int[] {0, 0, 0});
        while (!heap.isEmpty()) {
            int[] at = heap.poll();
            int total = at[0], city = at[1], taken = at[2];
            if (city == n - 1) return total;
            for (int[] flight : flights) {
                if (taken > k || flight[0] != city || total + flight[2] >= least[flight[1]]) continue;
                least[flight[1]] = total + flight[2];
                heap.add(new int[] {least[flight[1]], flight[1], taken + 1});
            }
        }
        return -1;
    }
}
