// judge: expect RE
// The scan for the end of a group runs off the board.
class Solution {
    public int findMinStep(String board, String hand) {
        List<String> groups = new ArrayList<>();
        for (int start = 0, end = 0; start < board.length(); start = end) {
            while (board.charAt(end) == board.charAt(start)) end++;
            groups.add(board.substring(start, end));
        }
        int moves = 3 * groups.size() - board.length();
        return moves <= hand.length() ? moves : -1;
    }
}
