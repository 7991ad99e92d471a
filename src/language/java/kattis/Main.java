/** Starts the harness on a judge that knows only stdin and stdout. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Throwable {
        judge.Launcher.main(new String[] {"judge.Driver"});
    }
}
