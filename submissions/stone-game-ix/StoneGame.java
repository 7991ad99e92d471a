// A class that is not called Solution, with no imports and a leftover main.
public class StoneGame {
    public boolean stoneGameIX(int[] stones) {
        int[] count = new int[3];
        for (int stone : stones) count[stone % 3]++;
        int rarer = Math.min(count[1], count[2]), commoner = Math.max(count[1], count[2]);
        return count[0] % 2 == 0 ? rarer > 0 : commoner > rarer + 2;
    }

    public static void main(String[] args) {
        System.out.println(new StoneGame().stoneGameIX(new int[] {7, 5}));
    }
}
