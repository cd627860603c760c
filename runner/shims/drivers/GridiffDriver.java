import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Calls a function-style solution: reads its arguments as JSON and prints its result as JSON, until the input ends.
 * Its own arguments are the class, and then each method's name with its number of parameters. If the first of these is
 * `new`, the class is constructed and then called many times.
 */
public final class GridiffDriver {
    /** A result with more nodes has a cycle. */
    private static final int MOST_NODES = 2_000_000;

    public static void main(String[] args) throws Throwable {
        Parser parser = new Parser(new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
        PrintStream answers = System.out;
        System.setOut(new PrintStream(new OutputStream() {
            @Override public void write(int ignored) {}
            @Override public void write(byte[] ignored, int from, int length) {}
        }));
        // In a warm JVM, this class stays, and the solution's may be loaded anew.
        Class<?> solution = Thread.currentThread().getContextClassLoader().loadClass(args[0]);
        Map<String, Executable> callees = new HashMap<>();
        for (int index = 1; index < args.length; index += 2) {
            callees.put(args[index], find(solution, args[index], Integer.parseInt(args[index + 1])));
        }
        try {
            while (!parser.isOver()) {
                StringBuilder line = new StringBuilder();
                if (callees.containsKey("new")) answerClass(parser, callees, line);
                else answerFunction(parser, (Method) callees.get(args[1]), line);
                answers.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
                answers.flush();
            }
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    /** Of several overloads, the public one. */
    private static Executable find(Class<?> solution, String name, int arity) throws NoSuchMethodException {
        boolean isConstructor = name.equals("new");
        Executable found = null;
        for (Executable callee : isConstructor ? solution.getDeclaredConstructors() : solution.getDeclaredMethods()) {
            boolean fits = (isConstructor || callee.getName().equals(name)) && callee.getParameterCount() == arity;
            if (fits && (found == null || Modifier.isPublic(callee.getModifiers()))) found = callee;
        }
        if (found == null) throw new NoSuchMethodException(name);
        found.setAccessible(true);
        return found;
    }

    private static void answerFunction(Parser parser, Method method, StringBuilder out) throws Exception {
        Object[] arguments = parser.readArguments(method);
        Object result = method.invoke(((Constructor<?>) find(method.getDeclaringClass(), "new", 0)).newInstance(), arguments);
        Type type = method.getGenericReturnType();
        if (type == void.class) {
            System.err.println("gridiff: in place");
            result = arguments[0];
            type = method.getGenericParameterTypes()[0];
        }
        if (parser.isByValue) write(result != null && isNode(result.getClass()) ? field(result, "val").get(result) : result, "null", out);
        else write(result, type.getTypeName().contains("Node") ? "[]" : "null", out);
    }

    private static void answerClass(Parser parser, Map<String, Executable> callees, StringBuilder out) throws Exception {
        String[] names = (String[]) parser.read(String[].class);
        parser.expect('[');
        Constructor<?> constructor = (Constructor<?>) callees.get("new");
        Object instance = constructor.newInstance(parser.readListOfArguments(constructor));
        out.append("[null");
        for (int index = 1; index < names.length; index++) {
            Method method = (Method) callees.get(names[index]);
            write(method.invoke(instance, parser.readListOfArguments(method)), "null", out.append(','));
        }
        parser.expect(']');
        out.append(']');
    }

    private static boolean isNode(Class<?> type) {
        return type.getName().endsWith("ListNode") || type.getName().endsWith("TreeNode");
    }

    private static Field field(Object node, String name) throws ReflectiveOperationException {
        Field field = node.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** The fields by which a node holds others. */
    private static Field[] links(Object node) throws ReflectiveOperationException {
        if (node.getClass().getName().endsWith("ListNode")) return new Field[] {field(node, "next")};
        return new Field[] {field(node, "left"), field(node, "right")};
    }

    /** The nodes from this one on; of a tree also the missing children, level by level. */
    private static List<Object> placesIn(Object first) throws ReflectiveOperationException {
        List<Object> places = new ArrayList<>();
        if (first == null) return places;
        Field[] links = links(first);
        places.add(first);
        for (int index = 0; index < places.size(); index++) {
            if (places.get(index) == null) continue;
            for (Field link : links) places.add(link.get(places.get(index)));
            if (places.size() > 2 * MOST_NODES) throw new IllegalStateException("the result has a cycle");
        }
        while (places.get(places.size() - 1) == null) places.remove(places.size() - 1);
        return places;
    }

    /** `none` is what stands for null. */
    private static void write(Object value, String none, StringBuilder out) throws ReflectiveOperationException {
        if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ') out.append(String.format("\\u%04x", (int) letter));
                else out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
            out.append('"');
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray(), none, out);
        } else if (value != null && isNode(value.getClass())) {
            Field val = field(value, "val");
            List<Object> values = new ArrayList<>();
            for (Object node : placesIn(value)) values.add(node == null ? null : val.get(node));
            write(values, "null", out);
        } else if (value != null && value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), none, out.append(index > 0 ? "," : ""));
            }
            out.append(']');
        } else {
            out.append(value == null ? none : value);
        }
    }

    /** Reads JSON as a given type, and throws an unchecked exception if it is not of that type. */
    private static final class Parser {
        private final String text;
        private int next;
        private Object lastTree;
        /** Whether an argument has named a node by its value. A node that is returned is then written so too. */
        boolean isByValue;

        Parser(String text) {
            this.text = text.trim();
        }

        boolean isOver() {
            return next == text.length();
        }

        void expect(char sign) {
            accept(',');
            require(accept(sign));
        }

        Object[] readListOfArguments(Executable callee) {
            expect('[');
            Object[] arguments = readArguments(callee);
            expect(']');
            return arguments;
        }

        Object[] readArguments(Executable callee) {
            Type[] types = callee.getGenericParameterTypes();
            Object[] arguments = new Object[types.length];
            isByValue = false;
            for (int index = 0; index < types.length; index++) {
                try {
                    accept(',');
                    arguments[index] = read(types[index]);
                } catch (RuntimeException | ReflectiveOperationException mismatch) {
                    throw new IllegalArgumentException("argument " + (index + 1) + " does not fit the type of its parameter");
                }
            }
            return arguments;
        }

        /** A list gives a structure, and a number the last tree's node with that value, or else a new one. */
        private Object readNodes(Class<?> type) throws ReflectiveOperationException {
            Constructor<?> constructor = type.getDeclaredConstructor(int.class);
            constructor.setAccessible(true);
            if (!accept('[')) {
                Integer value = Integer.valueOf(readWord());
                isByValue = true;
                for (Object node : placesIn(lastTree)) {
                    if (node != null && value.equals(field(node, "val").get(node))) return node;
                }
                return constructor.newInstance(value);
            }
            List<Object> nodes = new ArrayList<>();
            while (!accept(']')) {
                require(nodes.isEmpty() || accept(','));
                String word = readWord();
                nodes.add(word.equals("null") ? null : constructor.newInstance(Integer.valueOf(word)));
            }
            lastTree = nodes.isEmpty() ? null : nodes.get(0);
            if (lastTree == null) return null;
            Field[] links = links(lastTree);
            Iterator<Object> children = nodes.listIterator(1);
            for (Object node : nodes) {
                for (int side = 0; node != null && side < links.length && children.hasNext(); side++) links[side].set(node, children.next());
            }
            return lastTree;
        }

        Object read(Type type) throws ReflectiveOperationException {
            if (type instanceof ParameterizedType) {
                require(erased(type).isAssignableFrom(ArrayList.class));
                return readList(((ParameterizedType) type).getActualTypeArguments()[0]);
            }
            if (type instanceof GenericArrayType) return readArray(((GenericArrayType) type).getGenericComponentType());
            if (erased(type).isArray()) return readArray(erased(type).getComponentType());
            if (isNode(erased(type))) return readNodes(erased(type));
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

        private List<Object> readList(Type itemType) throws ReflectiveOperationException {
            require(accept('['));
            List<Object> items = new ArrayList<>();
            while (!accept(']')) {
                require(items.isEmpty() || accept(','));
                items.add(read(itemType));
            }
            return items;
        }

        private Object readArray(Type itemType) throws ReflectiveOperationException {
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
            while (Character.isWhitespace(text.charAt(next))) next++;
            int start = next;
            while (next < text.length() && ",]\n".indexOf(text.charAt(next)) < 0) next++;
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
