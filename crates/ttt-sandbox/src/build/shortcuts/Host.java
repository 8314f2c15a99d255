package ttt_referee;

import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;
import java.util.concurrent.TimeUnit;

/**
 * Plays a game again and again in one JVM. Each game has a class loader of its own, and so fresh static fields.
 * The arguments are the game's folder of classes, its main class, and then its own.
 */
public final class Host {
    /** A line that begins with this ends a game. Once a game is over, any other line begins the next. */
    private static final byte LEAVE = 1;
    private static final InputStream KEYS = new FileInputStream(FileDescriptor.in);
    private static final PrintStream SCREEN = System.out;

    /** Once a game is over it can neither read nor print, whatever it catches. */
    private static boolean isOver;
    private static int exitCode;
    private static long skippedMillis;

    public static void main(String[] args) throws Throwable {
        byte[] line = new byte[4096];
        while (true) {
            play(args);
            // The JVM ends as it always does, once the game's other threads have.
            if (!isAlone()) return;
            do {
                SCREEN.print("\033]exit;" + exitCode + "\007");
                if (KEYS.read(line) < 0) return;
            } while (line[0] == LEAVE);
        }
    }

    private static void play(String[] args) throws Throwable {
        isOver = false;
        exitCode = 0;
        skippedMillis = 0;
        System.setIn(new BufferedInputStream(new Keys()));
        System.setOut(new PrintStream(new Screen(), true));
        System.setErr(new PrintStream(new Screen(), true));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()})) {
            launch(loader.loadClass(args[1]), Arrays.copyOfRange(args, 2, args.length));
        } catch (InvocationTargetException | Error thrown) {
            if (isOver) return;
            exitCode = 1;
            SCREEN.print("Exception in thread \"main\" ");
            (thrown instanceof Error ? thrown : thrown.getCause()).printStackTrace(SCREEN);
        }
    }

    /** Calls main as Java 25 does: with arguments if it takes them, and on an instance unless it is static. */
    private static void launch(Class<?> game, String[] args) throws Exception {
        List<Method> methods = new ArrayList<>(Arrays.asList(game.getMethods()));
        for (Class<?> type = game; type != null; type = type.getSuperclass()) {
            methods.addAll(Arrays.asList(type.getDeclaredMethods()));
        }
        for (Object[] given : new Object[][] {{args}, {}}) {
            Class<?>[] types = Arrays.copyOf(new Class<?>[] {String[].class}, given.length);
            for (Method main : methods) {
                if (!main.getName().equals("main") || !Arrays.equals(main.getParameterTypes(), types)) continue;
                if (Modifier.isPrivate(main.getModifiers())) continue;
                main.setAccessible(true);
                main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instanceOf(game), given);
                return;
            }
        }
        throw new NoSuchMethodError("main");
    }

    private static Object instanceOf(Class<?> game) throws Exception {
        Constructor<?> constructor = game.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static boolean isAlone() {
        return Thread.activeCount() == 1;
    }

    /** The game's calls to System.exit come here. */
    public static void exit(int code) {
        if (!isAlone()) System.exit(code);
        if (!isOver) exitCode = code & 0xff;
        isOver = true;
        throw new Error("the game is over");
    }

    /** Its sleeps come here. With one thread, it skips each of under 6 seconds, up to 5 minutes in all. */
    public static void sleep(TimeUnit unit, long length) throws InterruptedException {
        long millis = unit.toMillis(length);
        if (millis < 6000 && skippedMillis < 300_000 && isAlone()) {
            skippedMillis += millis;
        } else {
            unit.sleep(length);
        }
    }

    private static final class Keys extends FilterInputStream {
        Keys() {
            super(KEYS);
        }

        @Override
        public int read(byte[] bytes, int start, int most) throws IOException {
            if (isOver) exit(0);
            int length = super.read(bytes, start, most);
            if (length > 0 && bytes[start] == LEAVE) exit(0);
            return length;
        }

        @Override
        public void close() {}
    }

    private static final class Screen extends OutputStream {
        @Override
        public void write(int oneByte) {
            if (!isOver) SCREEN.write(oneByte);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            if (!isOver) SCREEN.write(bytes, start, length);
        }

        @Override
        public void flush() {
            SCREEN.flush();
        }
    }
}
