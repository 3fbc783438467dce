package io.zferry.frontend;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.overrides.LayoutOverrides;
import java.util.List;
import java.util.Optional;

/**
 * A front end: it compiles one kind of record description to a {@link Layout}.
 *
 * @param <S> the form of the description, which is {@link SourceText} for any kind of file
 */
public interface LayoutParser<S> {
  /** Whether the description is of this parser's kind. It may still have errors. */
  boolean accepts(S source);

  /** Looks up every other file that the description needs, so that the caller can keep them. */
  default void resolveMembers(S source, ReadOptions options) {}

  /** The names that {@code --record} can choose from. */
  default List<String> recordNames(S source, ReadOptions options) {
    return List.of();
  }

  /** The given options, plus any that the description itself sets and the user did not. */
  default ReadOptions defaultOptions(S source, ReadOptions given) {
    return given;
  }

  /**
   * The layout as it is declared. A parser uses only the options that affect parsing, and assumes
   * code page 037 and hexadecimal floats where the description does not say.
   */
  Layout parse(S source, ReadOptions options);

  /** How the records are written, if the description is that of a delimited file. */
  default Optional<DelimitedFormat> delimited(S source, ReadOptions options) {
    return Optional.empty();
  }

  /** Parses the description, and then applies the reading options. Parsers do not override this. */
  default DatasetLayout layout(S source, ReadOptions given) {
    ReadOptions options = defaultOptions(source, given);
    DatasetLayout layout = LayoutOverrides.apply(parse(source, options), options);
    Optional<DelimitedFormat> format = delimited(source, options);
    if (format.isEmpty()
        && (options.get(ReadOption.COLUMN_DELIMITER).isPresent()
            || options.get(ReadOption.STRING_DELIMITER).isPresent())) {
      throw ZferryException.setup(
          "%s and %s need a CREATE TABLE, or a LOAD statement with FORMAT DELIMITED, in place of the copybook.",
          ReadOption.COLUMN_DELIMITER, ReadOption.STRING_DELIMITER);
    }
    return format.map(layout::delimitedAs).orElse(layout);
  }
}
