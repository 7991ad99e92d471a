package judge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls a function submission on each case from stdin, and writes each result as a line of JSON to descriptor 3.
 *
 * <p>Nothing in this package uses a lambda, a stream or a regular expression: the first use of each slows every run.
 */
final class Harness {
    private final Class<?> submission;
    private final Long inPlace;
    private final Map<?, ?> staging;
    private final Callee constructor;
    private final Map<Object, Callee> methods = new HashMap<>();

    private Harness(Map<?, ?> calls) throws ReflectiveOperationException {
        submission = Class.forName((String) calls.get("class"));
        inPlace = (Long) calls.get("in_place");
        staging = (Map<?, ?>) calls.get("staging");
        List<?> kinds = (List<?>) calls.get("constructor");
        List<Executable> constructors = List.of(submission.getDeclaredConstructors());
        constructor = kinds == null ? null : new Callee(submission.getName(), constructors, kinds, "void");
        for (Object entry : (List<?>) calls.get("methods")) {
            Map<?, ?> call = (Map<?, ?>) entry;
            String name = (String) call.get("name");
            Callee method = new Callee(name, named(name), (List<?>) call.get("params"), (String) call.get("returns"));
            methods.put(call.get("asked"), method);
        }
    }

    static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        try (InputStream calls = new FileInputStream(System.getProperty("judge.build") + "/calls.json")) {
            serve(calls.readAllBytes(), new FileOutputStream("/dev/fd/3", true));
        }
    }

    static void serve(byte[] calls, OutputStream results) throws IOException, ReflectiveOperationException {
        Json cases = new Json(System.in.readAllBytes());
        Harness harness = new Harness((Map<?, ?>) new Json(calls).readAny());
        try (results) {
            do {
                results.write(harness.judge(cases).concat("\n").getBytes(StandardCharsets.UTF_8));
            } while (cases.hasLine());
        }
        // The submission's threads may still be running.
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    private List<Executable> named(String name) {
        List<Executable> found = new ArrayList<>();
        for (Class<?> type = submission; type != Object.class && type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && !method.isBridge()) {
                    found.add(method);
                }
            }
        }
        return found;
    }

    private String judge(Json cases) throws ReflectiveOperationException {
        Encoder result = new Encoder();
        if (constructor == null) {
            callFunction(cases, result);
        } else {
            callClass(cases, result);
        }
        return result.out.toString();
    }

    private void callFunction(Json cases, Encoder result) throws ReflectiveOperationException {
        Callee function = methods.values().iterator().next();
        Staging staged = staging == null ? null : new Staging(staging, function.decoders, cases);
        Object[] arguments = staged == null ? new Object[function.decoders.length] : staged.arguments();
        for (int index = 0; staged == null && index < arguments.length && cases.hasLine(); index++) {
            arguments[index] = function.decoders[index].read(cases);
        }
        boolean isStatic = Modifier.isStatic(function.code.getModifiers());
        Object returned = function.call(isStatic ? null : Launcher.instantiate(submission), arguments);
        if (staged != null) {
            staged.writeAnswer(result, function.returns, returned);
        } else if (inPlace == null) {
            result.write(function.returns, returned);
        } else {
            result.write((String) function.kinds.get(inPlace.intValue()), arguments[inPlace.intValue()]);
        }
    }

    private void callClass(Json cases, Encoder result) throws ReflectiveOperationException {
        List<?> names = (List<?>) cases.readAny();
        cases.hasLine();
        Object instance = null;
        result.out.append('[');
        for (int call = 0; cases.hasItem(); call++) {
            Callee callee = call == 0 ? constructor : methods.get(names.get(call));
            Object[] arguments = new Object[callee.decoders.length];
            for (int index = 0; cases.hasItem(); index++) {
                arguments[index] = callee.decoders[index].read(cases);
            }
            Object returned = callee.call(instance, arguments);
            instance = call == 0 ? returned : instance;
            result.write(callee.returns, returned);
            result.out.append(',');
        }
        result.closeArray();
    }

    /** Of the overloads of a method or a constructor, the one that takes the problem's parameters. */
    private static final class Callee {
        final List<?> kinds;
        final String returns;
        Executable code;
        Decoder[] decoders;

        Callee(String name, List<Executable> overloads, List<?> kinds, String returns) throws NoSuchMethodException {
            this.kinds = kinds;
            this.returns = returns;
            for (Executable overload : overloads) {
                Decoder[] fitting = decodersFor(declaredTypes(overload));
                if (fitting != null && (code == null || isBetter(overload, code))) {
                    code = overload;
                    decoders = fitting;
                }
            }
            if (code == null) {
                String list = kinds.toString();
                throw new NoSuchMethodException(name + " must take (" + list.substring(1, list.length() - 1) + ")");
            }
            code.setAccessible(true);
        }

        /** Reflection lists the outer object among a constructor's parameters, unless one of them is generic. */
        private static Type[] declaredTypes(Executable overload) {
            Type[] types = overload.getGenericParameterTypes();
            boolean takesOuter = overload instanceof Constructor && Launcher.isInner(overload.getDeclaringClass());
            boolean listsOuter = takesOuter && types.length == overload.getParameterCount();
            return listsOuter ? Arrays.copyOfRange(types, 1, types.length) : types;
        }

        /** A helper often has the same name, and takes a List or a long in place of an array or an int. */
        private static boolean isBetter(Executable one, Executable other) {
            return one.getDeclaringClass() == other.getDeclaringClass() && rank(one) < rank(other);
        }

        private static int rank(Executable overload) {
            int rank = Modifier.isPublic(overload.getModifiers()) ? 0 : 1000;
            for (Class<?> parameter : overload.getParameterTypes()) {
                rank += parameter == int.class || parameter.isArray() ? 0 : 1;
            }
            return rank;
        }

        private Decoder[] decodersFor(Type[] parameters) {
            if (parameters.length != kinds.size()) {
                return null;
            }
            Decoder[] fitting = new Decoder[parameters.length];
            for (int index = 0; index < fitting.length; index++) {
                fitting[index] = Decoder.of((String) kinds.get(index), parameters[index]);
                if (fitting[index] == null) {
                    return null;
                }
            }
            return fitting;
        }

        Object call(Object instance, Object[] arguments) throws ReflectiveOperationException {
            if (code instanceof Method) {
                return ((Method) code).invoke(instance, arguments);
            }
            return Launcher.construct((Constructor<?>) code, arguments);
        }
    }
}
