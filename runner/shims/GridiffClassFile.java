import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.Pattern;

/** A class file, and the changes that let its class run in {@link GridiffHost}. */
final class GridiffClassFile {
    /** The name that makes the static initializer an ordinary method. It is as long as the real one. */
    static final String INITIALIZER = "$clinit$";

    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    private static final int[] SIZE_BY_TAG = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int STATIC = 0x8, FINAL = 0x10, INTERFACE = 0x200, SYNTHETIC = 0x1000, ENUM = 0x4000;

    /** A field or method that a class uses. */
    static final class Member {
        /** The packages whose objects belong to whoever made them. */
        private static final Pattern STATELESS = Pattern.compile(
            "java/(io|math|text|lang|lang/invoke|lang/runtime|util(/function|/regex|/stream|/concurrent(/atomic)?)?)/[^/]*"
                + "|java/(nio|time)/.*|javafx/util/Pair|java/awt/(Point|geom/.*)|kotlin/.*");
        /** Their members that change what the host does not put back. */
        private static final Pattern SHARED = Pattern.compile(
            ".*\\.setDefault.+|java/lang/(System\\.setSecurityManager"
                + "|Runtime\\.(addShutdownHook|exit|halt)|Thread\\.currentThread|String\\.intern|Class\\.forName)");
        private static final Pattern SETS_DEFAULTS = Pattern.compile("setDefault|(set|clear)Property|[gs]etProperties");

        private final String owner, name;

        Member(String owner, String name) {
            this.owner = owner;
            this.name = name;
        }

        /** Whether it may change something that the whole JVM shares, and that the host cannot take back. */
        boolean mayChangeTheJvm() {
            return !STATELESS.matcher(owner).matches() || SHARED.matcher(owner + "." + name).matches();
        }

        /** Whether it may change a system property, the locale or the time zone. */
        boolean maySetDefaults() {
            return SETS_DEFAULTS.matcher(name).matches();
        }
    }

    private final byte[] file;
    private final ByteBuffer bytes;
    /** Where each constant starts, and where the last one ends. */
    private final int[] start;
    private final int end;

    GridiffClassFile(byte[] original) {
        file = original.clone();
        bytes = ByteBuffer.wrap(file);
        start = new int[bytes.getChar(8)];
        int at = 10;
        for (int index = 1; index < start.length; index++) {
            int tag = file[at];
            start[index] = at;
            at += 1 + SIZE_BY_TAG[tag] + (tag == UTF8 ? bytes.getChar(at + 1) : 0);
            if (tag == LONG || tag == DOUBLE) index++;
        }
        end = at;
    }

    /** The others hold only constants, whose identity the JVM relies on. */
    boolean isResettable() {
        return (bytes.getChar(end) & (INTERFACE | SYNTHETIC | ENUM)) == 0;
    }

    /** Whether it has a static initializer that may use another of these classes, and so depend on when it runs. */
    boolean mayInitializeFrom(Set<String> classes) {
        boolean hasInitializer = false, usesOther = false;
        for (int at : start) {
            hasInitializer |= file[at] == UTF8 && text(at).equals("<clinit>");
            if (file[at] != FIELD && file[at] != METHOD || constant(at + 1) == constant(end + 2)) continue;
            usesOther |= classes.contains(text(constant(constant(at + 1) + 1)).replace('/', '.'));
        }
        return hasInitializer && usesOther && (bytes.getChar(end) & SYNTHETIC) == 0;
    }

    /** The members that it uses of other classes than these. */
    List<Member> usedMembersOutside(Set<String> classes) {
        List<Member> members = new ArrayList<>();
        for (int at : start) {
            if (file[at] != FIELD && file[at] != METHOD) continue;
            String owner = text(constant(constant(at + 1) + 1)), name = text(constant(constant(at + 3) + 1));
            if (classes.contains(owner.replace('/', '.')) || owner.startsWith("[")) continue;
            members.add(new Member(owner, name));
        }
        return members;
    }

    byte[] patched(boolean isPersistent) {
        if (isPersistent && isResettable()) openStatics();
        try {
            return redirectExit();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Where the constant starts whose index is at this place. */
    private int constant(int place) {
        return start[bytes.getChar(place)];
    }

    private String text(int at) {
        return new String(file, at + 3, bytes.getChar(at + 1), StandardCharsets.UTF_8);
    }

    /** Renames the static initializer, and lets it write to the final fields under that name. */
    private void openStatics() {
        for (int at : start) {
            if (file[at] == UTF8 && text(at).equals("<clinit>")) {
                System.arraycopy(INITIALIZER.getBytes(StandardCharsets.UTF_8), 0, file, at + 3, INITIALIZER.length());
            }
        }
        int fields = end + 8 + 2 * bytes.getChar(end + 6), at = fields + 2;
        for (int left = bytes.getChar(fields); left > 0; left--) {
            int field = at, flags = bytes.getChar(field);
            boolean isConstant = false;
            at += 8;
            for (int attributes = bytes.getChar(field + 6); attributes > 0; attributes--) {
                isConstant |= text(constant(at)).equals("ConstantValue");
                at += 6 + bytes.getInt(at + 2);
            }
            if ((flags & STATIC) != 0 && !isConstant) bytes.putChar(field, (char) (flags & ~FINAL));
        }
    }

    /** Points the references to System.exit at the host. Newer JVMs have no other hook. */
    private byte[] redirectExit() throws IOException {
        for (int at : start) {
            if (file[at] != METHOD) continue;
            String owner = text(constant(constant(at + 1) + 1)), name = text(constant(constant(at + 3) + 1));
            if (owner.equals("java/lang/System") && name.equals("exit")) bytes.putChar(at + 1, (char) (start.length + 1));
        }
        bytes.putChar(8, (char) (start.length + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(file, 0, end);
        out.writeByte(UTF8);
        out.writeUTF("GridiffHost");
        out.writeByte(CLASS);
        out.writeShort(start.length);
        out.write(file, end, file.length - end);
        return patched.toByteArray();
    }
}
