package judge;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5, where a test's id is the unique id that JUnit gives it. */
final class JUnit5 implements TestRunner.Engine {
    private final Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    @Override
    public void list(List<Class<?>> classes, Reporter reporter) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : classes) {
            selectors.add(DiscoverySelectors.selectClass(type));
        }
        TestPlan plan = launcher.discover(request(selectors));
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier node : plan.getDescendants(root)) {
                if (node.getSource().orElse(null) instanceof MethodSource method) {
                    listMethod(node, method, reporter);
                }
            }
        }
    }

    /** The tests of a parameterised, repeated or factory method come to exist only as it runs. */
    private void listMethod(TestIdentifier node, MethodSource method, Reporter reporter) {
        Class<?> declaring = method.getJavaMethod().getDeclaringClass();
        if (node.isTest()) {
            reporter.listed(node.getUniqueId(), method.getJavaClass(), declaring, method.getMethodName(), false);
            return;
        }
        TestExecutionListener listener = new TestExecutionListener() {
            @Override
            public void dynamicTestRegistered(TestIdentifier test) {
                if (test.isTest()) {
                    reporter.listed(test.getUniqueId(), method.getJavaClass(), declaring, method.getMethodName(), true);
                }
            }

            @Override
            public void executionFinished(TestIdentifier ended, TestExecutionResult result) {
                if (!ended.isTest() && result.getStatus() == TestExecutionResult.Status.FAILED) {
                    result.getThrowable().ifPresent(reporter::broken);
                }
            }
        };
        launcher.execute(request(List.of(DiscoverySelectors.selectUniqueId(node.getUniqueId()))), listener);
    }

    @Override
    public void run(List<String> ids, Reporter reporter) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String id : ids) {
            if (id.startsWith("[engine:")) {
                selectors.add(DiscoverySelectors.selectUniqueId(id));
            }
        }
        launcher.execute(request(selectors), new Listener(reporter));
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        // One at a time, so that a crash or a hang is laid to the right test.
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .build();
    }

    private record Listener(Reporter reporter) implements TestExecutionListener {
        @Override
        public void executionStarted(TestIdentifier node) {
            if (node.isTest()) {
                reporter.started(node.getUniqueId());
            }
        }

        @Override
        public void executionSkipped(TestIdentifier node, String reason) {
            reporter.endAll(node.getUniqueId(), Reporter.SKIPPED, new AssertionError(reason));
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Throwable cause = result.getThrowable().orElse(null);
            String status = switch (result.getStatus()) {
                case SUCCESSFUL -> Reporter.PASSED;
                case ABORTED -> Reporter.SKIPPED;
                case FAILED -> Reporter.FAILED;
            };
            if (node.isTest()) {
                String title = node.getDisplayName();
                reporter.ended(node.getUniqueId(), status, title.endsWith("()") ? "" : title, cause);
            } else if (!status.equals(Reporter.PASSED)) {
                reporter.endAll(node.getUniqueId(), status, cause);
            }
        }
    }
}
