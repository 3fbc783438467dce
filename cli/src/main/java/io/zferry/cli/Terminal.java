package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ControlCharacters;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import org.apache.commons.io.output.ProxyOutputStream;

/** Standard output and standard error. Unlike System.out, the first reports a full disk. */
record Terminal(OutputStream out, PrintWriter err) {
  /** The program that read standard output, such as head, has what it wants and has ended. */
  static final class ReaderGone extends IOException {
    private static final long serialVersionUID = 1L;

    ReaderGone(IOException cause) {
      super(cause);
    }
  }

  /**
   * A socket that breaks says "Broken pipe" too, so standard output's is marked where it arises.
   */
  static Terminal of(OutputStream out, PrintWriter err) {
    return new Terminal(
        new ProxyOutputStream(out) {
          @Override
          protected void handleIOException(IOException failed) throws IOException {
            throw "Broken pipe".equals(failed.getMessage()) ? new ReaderGone(failed) : failed;
          }
        },
        err);
  }

  /** Standard output as UTF-8 text. The caller flushes it. */
  Writer text() {
    return new BufferedWriter(new OutputStreamWriter(out, UTF_8));
  }

  /**
   * Prints what a finished run did. Its target has changed, so a failure here is only a warning.
   */
  void summarize(String summary, String warning) {
    try {
      out.write(ControlCharacters.ofLines(summary).getBytes(UTF_8));
      out.flush();
    } catch (IOException failed) {
      if (!(failed instanceof ReaderGone)) {
        err.println(
            "zferry: The run succeeded, but its summary could not be printed: "
                + failed.getMessage());
      }
    }
    if (!warning.isEmpty()) {
      err.println("zferry: " + ControlCharacters.ofLines(warning));
    }
  }
}
