import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a Java program once for each request in one warm JVM. runner/src/process/protocol.rs describes the protocol.
 *
 * <p>A new class loader gives a run fresh static state. In persistent mode the classes stay, and with them their
 * compiled code; their static fields are cleared and initialized again.
 */
public final class GridiffHost {
    // Made once: a descriptor holds on to every stream that is made from it, and so would to every run.
    private static final InputStream IN = new FileInputStream(FileDescriptor.in) {
        @Override public void close() {}
    };
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);
    private static volatile Run current;

    public static void main(String[] args) throws Exception {
        InputStream requests = new FileInputStream("/dev/fd/198");
        OutputStream replies = new FileOutputStream("/dev/fd/199");
        Map<String, byte[]> files = readClasses(Paths.get(args[0]));
        boolean setsDefaults = false;
        for (byte[] file : files.values()) {
            for (GridiffClassFile.Member member : new GridiffClassFile(file).usedMembersOutside(files.keySet())) {
                if (member.mayChangeTheJvm()) return;
                setsDefaults |= member.maySetDefaults();
            }
        }
        replies.write("ready\n".getBytes());
        Loader persistent = new Loader(files, true);
        // The persistent mode initializes all classes before main starts, and the JVM each at its first use.
        boolean canPersist = files.keySet().stream()
            .noneMatch(name -> !name.equals(args[1]) && new GridiffClassFile(files.get(name)).mayInitializeFrom(files.keySet()));
        Defaults defaults = new Defaults();
        for (int request; (request = requests.read()) >= 0; ) {
            // It takes a fifth of a short run, and few programs need it.
            if (setsDefaults) defaults.restore();
            boolean persists = canPersist && request == 'p';
            current = new Run(persists ? persistent : new Loader(files, false));
            String argumentFile = System.getenv("GRIDIFF_ARGUMENT");
            if (argumentFile != null) args[args.length - 1] = new String(Files.readAllBytes(Paths.get(argumentFile)));
            int status = current.finish(args[1], Arrays.copyOfRange(args, 2, args.length));
            replies.write(((status & 0xff) * 256 + (persists ? " 0 0 kept\n" : " 0 0\n")).getBytes());
            // A closed descriptor or a thread that lives on would spoil the next run.
            if (!FileDescriptor.in.valid() || !FileDescriptor.out.valid() || !current.joinAll(true, 200)) break;
        }
        Runtime.getRuntime().halt(0);
    }

    /** What the program calls in place of System.exit. */
    public static void exit(int status) {
        current.status = status;
        current.hasExited = true;
        throw new Error("exit");
    }

    /** By the name of the class. */
    private static Map<String, byte[]> readClasses(Path folder) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (Iterator<Path> paths = Files.walk(folder).iterator(); paths.hasNext(); ) {
            Path path = paths.next();
            String name = folder.relativize(path).toString();
            if (name.endsWith(".class")) files.put(name.substring(0, name.length() - 6).replace('/', '.'), Files.readAllBytes(path));
        }
        return files;
    }

    /** The settings of the whole JVM that contest programs change. */
    private static final class Defaults {
        private final Properties properties = (Properties) System.getProperties().clone();
        private final Locale locale = Locale.getDefault();
        private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
        private final Locale format = Locale.getDefault(Locale.Category.FORMAT);

        void restore() {
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
            TimeZone.setDefault(null);
        }
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> files;
        private final boolean isPersistent;
        private List<Field> statics;
        private List<Method> initializers;

        Loader(Map<String, byte[]> files, boolean isPersistent) {
            super(GridiffHost.class.getClassLoader());
            this.files = files;
            this.isPersistent = isPersistent;
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!files.containsKey(name)) throw new ClassNotFoundException(name);
            byte[] file = new GridiffClassFile(files.get(name)).patched(isPersistent);
            return defineClass(name, file, 0, file.length);
        }

        void resetStatics(String mainClass) throws ReflectiveOperationException {
            if (statics == null) findStatics(mainClass);
            for (Field field : statics) field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
            for (Method initializer : initializers) initializer.invoke(null);
        }

        /** A class tends to use those nested in it, and the main class all others, so these come first. */
        private void findStatics(String mainClass) throws ClassNotFoundException {
            List<String> names = new ArrayList<>(files.keySet());
            Collections.reverse(names);
            if (names.remove(mainClass)) names.add(mainClass);
            statics = new ArrayList<>();
            initializers = new ArrayList<>();
            for (String name : names) {
                if (!new GridiffClassFile(files.get(name)).isResettable()) continue;
                for (Field field : loadClass(name).getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == Modifier.STATIC) statics.add(field);
                }
                for (Method method : loadClass(name).getDeclaredMethods()) {
                    if (method.getName().equals(GridiffClassFile.INITIALIZER)) initializers.add(method);
                }
            }
            for (AccessibleObject member : statics) member.setAccessible(true);
            for (AccessibleObject member : initializers) member.setAccessible(true);
        }
    }

    private static final class Run {
        private final Loader loader;
        private final ThreadGroup threads = Thread.currentThread().getThreadGroup();
        private final Thread host = Thread.currentThread();
        volatile int status;
        volatile boolean hasExited;

        Run(Loader loader) {
            this.loader = loader;
        }

        int finish(String mainClass, String[] args) throws Exception {
            System.setIn(new BufferedInputStream(IN));
            System.setOut(stream(OUT));
            System.setErr(stream(ERR));
            Runnable main = () -> {
                try {
                    Thread.currentThread().setContextClassLoader(loader);
                    if (loader.isPersistent) loader.resetStatics(mainClass);
                    Method method = loader.loadClass(mainClass).getMethod("main", String[].class);
                    method.setAccessible(true);
                    method.invoke(null, (Object) args);
                } catch (Throwable error) {
                    if (hasExited) return;
                    status = 1;
                    System.err.print("Exception in thread \"main\" ");
                    (error instanceof InvocationTargetException ? error.getCause() : error).printStackTrace();
                }
            };
            // Starting a thread takes longer than a compiled run.
            if (loader.isPersistent) {
                main.run();
            } else {
                Thread thread = new Thread(main, "main");
                thread.start();
                thread.join();
            }
            while (!hasExited && !joinAll(false, 10)) {}
            return status;
        }

        /** Waits a while for each of the program's threads, and says whether all have ended. */
        boolean joinAll(boolean daemonsToo, int millis) throws InterruptedException {
            for (boolean sawAny = true; sawAny; ) {
                sawAny = false;
                Thread[] live = new Thread[threads.activeCount() + 8];
                for (Thread thread : Arrays.copyOf(live, threads.enumerate(live))) {
                    if (thread == host || thread.isDaemon() && !daemonsToo) continue;
                    sawAny = true;
                    thread.join(millis);
                    if (thread.isAlive()) return false;
                }
            }
            return true;
        }

        /** A standard stream that cannot be closed, and is silent after an exit. */
        private PrintStream stream(OutputStream standard) {
            return new PrintStream(new BufferedOutputStream(new FilterOutputStream(standard) {
                @Override public void write(byte[] bytes, int from, int length) throws IOException {
                    if (!hasExited) out.write(bytes, from, length);
                }
                @Override public void close() {}
            }), true);
        }
    }
}
