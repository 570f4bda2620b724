import com.sun.source.util.JavacTask;
import java.io.IOException;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Parses the given files, which needs none of the libraries that they import. */
class CheckSyntax {
    public static void main(String[] paths) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var mistakes = new DiagnosticCollector<JavaFileObject>();
        var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjects(paths);
        ((JavacTask) compiler.getTask(null, null, mistakes, null, null, files)).parse();
        mistakes.getDiagnostics().forEach(System.err::println);
        System.exit(mistakes.getDiagnostics().isEmpty() ? 0 : 1);
    }
}
