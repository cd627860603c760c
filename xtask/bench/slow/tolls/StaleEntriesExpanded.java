// Mistake: does not skip outdated heap entries, so a town's roads are scanned once for each time its total dropped.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

public class StaleEntriesExpanded {
    record Road(int to, int toll) {}

    record Entry(int town, long paid) {}

    private static final StreamTokenizer INPUT = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    private static int nextInt() throws IOException {
        INPUT.nextToken();
        return (int) INPUT.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt();
        int m = nextInt();
        List<List<Road>> roads = new ArrayList<>();
        for (int i = 0; i <= n; i++) roads.add(new ArrayList<>());
        for (int i = 0; i < m; i++) roads.get(nextInt()).add(new Road(nextInt(), nextInt()));

        long[] best = new long[n + 1];
        Arrays.fill(best, Long.MAX_VALUE);
        best[1] = 0;
        PriorityQueue<Entry> heap = new PriorityQueue<>(Comparator.comparingLong(Entry::paid));
        heap.add(new Entry(1, 0));
        while (!heap.isEmpty()) {
            Entry entry = heap.poll();
            for (Road road : roads.get(entry.town())) {
                long paid = entry.paid() + road.toll();
                if (paid < best[road.to()]) {
                    best[road.to()] = paid;
                    heap.add(new Entry(road.to(), paid));
                }
            }
        }
        System.out.println(best[n] == Long.MAX_VALUE ? -1 : best[n]);
    }
}
