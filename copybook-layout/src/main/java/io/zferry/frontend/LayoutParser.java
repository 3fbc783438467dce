package io.zferry.frontend;

import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOptions;
import io.zferry.overrides.LayoutOverrides;
import java.util.List;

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

  /** Parses the description, and then applies the reading options. Parsers do not override this. */
  default DatasetLayout layout(S source, ReadOptions given) {
    ReadOptions options = defaultOptions(source, given);
    return LayoutOverrides.apply(parse(source, options), options);
  }
}
