package judge;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Starts the class that its first argument names, and fails the program when an exception ends any of its threads. */
public final class Launcher implements Thread.UncaughtExceptionHandler {
    private Launcher() {}

    public static void main(String[] arguments) throws Throwable {
        // The JVM would exit with 0 after a crash in the big-stack thread that many programs run in.
        Thread.setDefaultUncaughtExceptionHandler(new Launcher());
        try {
            String[] rest = new String[arguments.length - 1];
            System.arraycopy(arguments, 1, rest, 0, rest.length);
            start(Class.forName(arguments[0]), rest);
        } catch (InvocationTargetException wrapper) {
            // The harness wraps the submission's exception a second time.
            Throwable cause = wrapper.getCause();
            throw cause instanceof InvocationTargetException ? cause.getCause() : cause;
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable exception) {
        try {
            System.out.flush();
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            exception.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Makes an object with the constructor that takes nothing, whatever its access. */
    static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor =
                isInner(type) ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return construct(constructor, new Object[0]);
    }

    /** Calls a constructor with the arguments that its source declares. */
    static Object construct(Constructor<?> constructor, Object[] declared) throws ReflectiveOperationException {
        Class<?> type = constructor.getDeclaringClass();
        if (!isInner(type)) {
            return constructor.newInstance(declared);
        }
        Object[] arguments = new Object[declared.length + 1];
        arguments[0] = instantiate(type.getEnclosingClass());
        System.arraycopy(declared, 0, arguments, 1, declared.length);
        return constructor.newInstance(arguments);
    }

    /** Whether the class's constructors take an object of the class around it first. */
    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    /** Calls main, which since Java 25 needs neither `static` nor a parameter. */
    private static void start(Class<?> program, String[] words) throws ReflectiveOperationException {
        Method main;
        Object[] arguments = {words};
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = program.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instantiate(program), arguments);
    }
}
