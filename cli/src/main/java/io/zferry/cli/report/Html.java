package io.zferry.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import io.zferry.error.ControlCharacters;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a page into one HTML file that runs nothing and fetches nothing. */
final class Html {
  private Html() {}

  /** What the template is filled with. The style sheet is all that it takes unescaped. */
  record Document(Page page, String style, String styleHash, List<Integer> ruler) {}

  static String of(Page page) {
    String style = resource("report.css");
    String hash =
        Base64.getEncoder().encodeToString(Hashing.sha256().hashString(style, UTF_8).asBytes());
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withEscaper(text -> Escapers.HTML.escape(ControlCharacters.of(text)))
        .withLoader(name -> new StringReader(resource(name + ".mustache")))
        .compile(resource("report.mustache"))
        .execute(
            new Document(page, style, hash, IntStream.range(0, ByteMap.WIDTH).boxed().toList()));
  }

  /**
   * A browser hashes the style sheet with plain line feeds, whatever a checkout has made of them.
   */
  private static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(Html.class, name), UTF_8)
          .replace("\r\n", "\n");
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
