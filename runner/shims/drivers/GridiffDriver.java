import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Calls a function-style solution: reads one line of JSON for each argument, and prints the result as JSON.
 * Its own arguments are the class, the method and the number of parameters.
 */
public final class GridiffDriver {
    public static void main(String[] args) throws Throwable {
        BufferedReader calls = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = System.out;
        System.setOut(new PrintStream(new OutputStream() {
            @Override public void write(int ignored) {}
            @Override public void write(byte[] ignored, int from, int length) {}
        }));
        // In a warm JVM, this class stays, and the solution's may be loaded anew.
        Class<?> solution = Thread.currentThread().getContextClassLoader().loadClass(args[0]);
        try {
            answerOneCall(calls, answers, find(solution, args[1], Integer.parseInt(args[2])));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    /** Of several overloads, the public one. */
    private static Method find(Class<?> solution, String name, int arity) throws NoSuchMethodException {
        Method found = null;
        for (Method method : solution.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == arity;
            if (fits && (found == null || Modifier.isPublic(method.getModifiers()))) found = method;
        }
        if (found == null) throw new NoSuchMethodException(name);
        found.setAccessible(true);
        return found;
    }

    private static void answerOneCall(BufferedReader calls, PrintStream answers, Method method) throws Exception {
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            try {
                arguments[index] = new Parser(calls.readLine()).readAll(types[index]);
            } catch (RuntimeException mismatch) {
                throw new IllegalArgumentException("argument " + (index + 1) + " does not fit the type of its parameter");
            }
        }
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        Object result = method.invoke(constructor.newInstance(), arguments);
        StringBuilder line = new StringBuilder();
        if (method.getReturnType() == void.class) {
            System.err.println("gridiff: in place");
            result = arguments[0];
        }
        write(result, line);
        answers.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        answers.flush();
    }

    private static void write(Object value, StringBuilder out) {
        if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ') out.append(String.format("\\u%04x", (int) letter));
                else out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
            out.append('"');
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray(), out);
        } else if (value != null && value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), out.append(index > 0 ? "," : ""));
            }
            out.append(']');
        } else {
            out.append(value);
        }
    }

    /** Reads JSON as a given type, and throws an unchecked exception if it is not of that type. */
    private static final class Parser {
        private final String text;
        private int next;

        Parser(String text) {
            this.text = text.trim();
        }

        Object readAll(Type type) {
            Object value = read(type);
            require(next == text.length());
            return value;
        }

        private Object read(Type type) {
            if (type instanceof ParameterizedType) {
                require(erased(type).isAssignableFrom(ArrayList.class));
                return readList(((ParameterizedType) type).getActualTypeArguments()[0]);
            }
            if (type instanceof GenericArrayType) return readArray(((GenericArrayType) type).getGenericComponentType());
            if (erased(type).isArray()) return readArray(erased(type).getComponentType());
            if (type == String.class) return readString();
            if (type == char.class || type == Character.class) {
                String letters = readString();
                require(letters.length() == 1);
                return letters.charAt(0);
            }
            String word = readWord();
            if (type == int.class || type == Integer.class) return Integer.valueOf(word);
            if (type == long.class || type == Long.class) return Long.valueOf(word);
            if (type == double.class || type == Double.class) return Double.valueOf(word);
            if (type == float.class || type == Float.class) return Float.valueOf(word);
            if (type == short.class || type == Short.class) return Short.valueOf(word);
            if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
            require((type == boolean.class || type == Boolean.class) && (word.equals("true") || word.equals("false")));
            return Boolean.valueOf(word);
        }

        private static Class<?> erased(Type type) {
            if (type instanceof GenericArrayType) {
                return Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
            }
            return (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
        }

        private List<Object> readList(Type itemType) {
            require(accept('['));
            List<Object> items = new ArrayList<>();
            while (!accept(']')) {
                require(items.isEmpty() || accept(','));
                items.add(read(itemType));
            }
            return items;
        }

        private Object readArray(Type itemType) {
            List<Object> items = readList(itemType);
            Object array = Array.newInstance(erased(itemType), items.size());
            for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
            return array;
        }

        private String readString() {
            require(accept('"'));
            StringBuilder letters = new StringBuilder();
            for (char letter; (letter = text.charAt(next++)) != '"'; ) letters.append(letter == '\\' ? readEscape() : letter);
            return letters.toString();
        }

        private char readEscape() {
            char letter = text.charAt(next++);
            if (letter == 'u') return (char) Integer.parseInt(text.substring(next, next += 4), 16);
            int control = "btnfr".indexOf(letter);
            return control < 0 ? letter : "\b\t\n\f\r".charAt(control);
        }

        private String readWord() {
            int start = next;
            while (next < text.length() && text.charAt(next) != ',' && text.charAt(next) != ']') next++;
            return text.substring(start, next).trim();
        }

        private boolean accept(char sign) {
            while (Character.isWhitespace(text.charAt(next))) next++;
            if (text.charAt(next) != sign) return false;
            next++;
            return true;
        }

        private static void require(boolean holds) {
            if (!holds) throw new IllegalArgumentException();
        }
    }
}
