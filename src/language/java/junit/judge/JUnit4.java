package judge;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.experimental.categories.Categories;
import org.junit.experimental.runners.Enclosed;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.Suite;

/**
 * JUnit 4, which runs JUnit 3's tests too. A test's id is "CLASS METHOD NUMBER", since the name that JUnit gives a
 * parameterised one may hold text that the solution made.
 */
final class JUnit4 implements TestRunner.Engine {
    /** These only gather other classes, which are found by themselves. */
    private static final List<Class<?>> GATHERERS = List.of(Suite.class, Enclosed.class, Categories.class);

    @Override
    public void list(List<Class<?>> classes, Reporter reporter) {
        for (Class<?> type : classes) {
            if (!hasTests(type)) {
                continue;
            }
            Runner runner = Request.aClass(type).getRunner();
            if (runner instanceof ErrorReportingRunner) {
                reporter.broken(errorOf(runner));
                continue;
            }
            testsOf(type, runner.getDescription()).forEach((id, test) -> {
                String method = methodOf(test);
                reporter.listed(id, type, declaringClass(type, method), method, !method.equals(test.getMethodName()));
            });
        }
    }

    @Override
    public void run(List<String> ids, Reporter reporter) throws ClassNotFoundException {
        Set<String> classes = new LinkedHashSet<>();
        for (String id : ids) {
            if (!id.startsWith("[engine:")) {
                classes.add(id.substring(0, id.indexOf(' ')));
            }
        }
        for (String name : classes) {
            Class<?> type = Build.load(name);
            Runner runner = Request.aClass(type).getRunner();
            if (runner instanceof ErrorReportingRunner) {
                reporter.endAll(name + " ", Reporter.FAILED, errorOf(runner));
                continue;
            }
            Map<String, Description> tests = testsOf(type, runner.getDescription());
            // JUnit cannot tell tests with equal descriptions apart, so it runs all of those or none.
            Set<Description> wanted = new HashSet<>();
            for (String id : ids) {
                wanted.add(tests.get(id));
            }
            tests.values().retainAll(wanted);
            JUnitCore core = new JUnitCore();
            core.addListener(new Listener(name, tests, reporter));
            core.run(Request.runner(runner).filterWith(new Only(wanted)));
        }
    }

    /** Why JUnit cannot run a class. */
    private static Throwable errorOf(Runner runner) {
        return new JUnitCore().run(runner).getFailures().get(0).getException();
    }

    private static boolean hasTests(Class<?> type) {
        RunWith runner = type.getAnnotation(RunWith.class);
        if (Modifier.isAbstract(type.getModifiers()) || type.isAnonymousClass()) {
            return false;
        } else if (runner != null) {
            return !GATHERERS.contains(runner.value());
        }
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) {
                    return true;
                }
            }
        }
        return TestCase.class.isAssignableFrom(type);
    }

    /** By id, in the order in which they run. */
    private static Map<String, Description> testsOf(Class<?> type, Description top) {
        Map<String, Description> tests = new LinkedHashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        for (Description test : leaves(top)) {
            String method = methodOf(test);
            tests.put(type.getName() + " " + method + " " + counts.merge(method, 1, Integer::sum), test);
        }
        return tests;
    }

    private static List<Description> leaves(Description node) {
        List<Description> found = new ArrayList<>();
        if (node.isTest() && node.getMethodName() != null) {
            found.add(node);
        }
        for (Description child : node.getChildren()) {
            found.addAll(leaves(child));
        }
        return found;
    }

    private static String methodOf(Description test) {
        return test.getMethodName().split("[\\[(\\s]", 2)[0];
    }

    private static Class<?> declaringClass(Class<?> type, String name) {
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name)) {
                return method.getDeclaringClass();
            }
        }
        return type;
    }

    private static final class Only extends Filter {
        private final Set<Description> wanted;

        Only(Set<Description> wanted) {
            this.wanted = wanted;
        }

        @Override
        public boolean shouldRun(Description node) {
            return leaves(node).stream().anyMatch(wanted::contains);
        }

        @Override
        public String describe() {
            return "the tests that the judge asks for";
        }
    }

    /** Follows the run of one class. */
    private static final class Listener extends RunListener {
        private final String className;
        private final Map<String, Description> waiting;
        private final Reporter reporter;
        /** The id of the test that is running, or null. */
        private String running;

        private String status;
        private Throwable cause;

        Listener(String className, Map<String, Description> waiting, Reporter reporter) {
            this.className = className;
            this.waiting = waiting;
            this.reporter = reporter;
        }

        @Override
        public void testStarted(Description test) {
            running = null;
            status = Reporter.PASSED;
            cause = null;
            for (Map.Entry<String, Description> entry : waiting.entrySet()) {
                if (entry.getValue().equals(test)) {
                    running = entry.getKey();
                    waiting.remove(running);
                    reporter.started(running);
                    return;
                }
            }
        }

        @Override
        public void testFailure(Failure failure) {
            stop(failure.getDescription(), Reporter.FAILED, failure.getException());
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            stop(failure.getDescription(), Reporter.SKIPPED, failure.getException());
        }

        @Override
        public void testIgnored(Description test) {
            testStarted(test);
            stop(test, Reporter.SKIPPED, new AssertionError("the test is ignored"));
            testFinished(test);
        }

        @Override
        public void testFinished(Description test) {
            if (running != null) {
                String title = test.getMethodName().equals(methodOf(test)) ? "" : test.getMethodName();
                reporter.ended(running, status, title, cause);
            }
            running = null;
        }

        /** With no method, it is the whole class that has failed, as in its @BeforeClass. */
        private void stop(Description node, String newStatus, Throwable newCause) {
            if (node.getMethodName() == null) {
                reporter.endAll(className + " ", newStatus, newCause);
            } else if (cause == null) {
                status = newStatus;
                cause = newCause;
            }
        }
    }
}
