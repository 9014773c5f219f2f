// Any language will do: print one move a line.
public class Hanoi {
    static void moveTower(int discs, int source, int target, int spare) {
        if (discs == 0) return;
        moveTower(discs - 1, source, spare, target);
        System.out.println(source + " -> " + target);
        moveTower(discs - 1, spare, target, source);
    }

    public static void main(String[] arguments) {
        moveTower(4, 1, 3, 2);
    }
}
