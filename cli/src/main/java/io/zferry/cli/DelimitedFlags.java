package io.zferry.cli;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.warehouse.DelimitedWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How delimited text looks. */
final class DelimitedFlags {
  @Option(
      names = "--delimiter",
      paramLabel = "CHARACTER|tab",
      description = "The character between fields. Default: a comma.")
  @Nullable String delimiter;

  @Option(
      names = "--encoding",
      paramLabel = "PAGE",
      description = "The output's code page. Default: UTF-8.")
  @Nullable String encoding;

  @Option(
      names = "--line-end",
      paramLabel = "lf|crlf|nl",
      description = "Default: lf. In EBCDIC, lf is X'25' and nl is X'15'.")
  DelimitedWriter.@Nullable LineEnd lineEnd;

  @Option(names = "--no-header", description = "Leave out the row of column names.")
  boolean noHeader;

  boolean areGiven() {
    return delimiter != null || encoding != null || lineEnd != null || noHeader;
  }

  DelimitedWriter.Style style(boolean guarded) {
    String character =
        delimiter == null ? "," : delimiter.matches("(?i)tab|\\\\t") ? "\t" : delimiter;
    if (character.length() != 1) {
      throw ZferryException.setup("--delimiter takes one character, or the word tab.");
    }
    return new DelimitedWriter.Style(
        encoding == null ? CodePage.UTF8 : CodePage.of(encoding),
        character.charAt(0),
        Objects.requireNonNullElse(lineEnd, DelimitedWriter.LineEnd.LF),
        !noHeader,
        guarded);
  }
}
