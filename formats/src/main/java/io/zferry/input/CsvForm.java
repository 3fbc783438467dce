package io.zferry.input;

import io.zferry.layout.CodePage;
import java.util.List;

/**
 * What is known of a CSV file before it is opened.
 *
 * @param page its code page, unless a byte-order mark says otherwise
 * @param names columns that its header should have, by which the header is found; may be empty
 */
public record CsvForm(CodePage page, Header header, List<String> names) {
  /** Where the header is. */
  public enum Header {
    /** Among the first rows. Those above it are titles. */
    FIND,
    /** In the first row that is not empty, whatever it says. */
    FIRST,
    NONE
  }
}
