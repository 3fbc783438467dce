package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lines of UTF-8 whose copybook counts positions as on the host. They are decoded, masked and
 * encoded in a code page of the host's kind, and translated where the file is read or written.
 */
public final class Utf8Lines {
  private static final String USUAL_PAGE = "windows-1252";

  private Utf8Lines() {}

  /** The options for the records, which differ from those of the file where that is translated. */
  public static ReadOptions settle(
      ReadOptions given, Function<ReadOptions, DatasetLayout> layouts) {
    Optional<CodePage> host = given.get(ReadOption.HOST_ENCODING);
    boolean lines =
        given.get(ReadOption.FRAMING).map(Framing.LINES::equals).orElse(host.isPresent());
    if (given.has(ReadOption.UTF8_LINES) || !lines && host.isEmpty()) {
      return given;
    }
    ReadOptions options = lines ? given.with(ReadOption.FRAMING, Framing.LINES.spelling()) : given;
    boolean possible = lines && given.encoding().equals(CodePage.UTF8);
    if (possible && host.equals(Optional.of(CodePage.UTF8))) {
      return options;
    }
    CodePage page = host.orElse(CodePage.of(USUAL_PAGE));
    ReadOptions translated =
        options.with(ReadOption.ENCODING, page.name()).with(ReadOption.UTF8_LINES, "true");
    if (possible
        && page.space().length == 1
        && page.charset().canEncode()
        && isAllText(layouts.apply(translated), page)) {
      return translated;
    }
    if (host.isPresent()) {
      throw ZferryException.setup(
          "%s needs a file of lines with %s, a copybook of only characters, and a code page that a host uses.",
          ReadOption.HOST_ENCODING.with(page.name()), ReadOption.ENCODING.with("utf-8"));
    }
    return given;
  }

  /** Whether every field is characters of this page, at a position that the layout states. */
  public static boolean isAllText(DatasetLayout layout, CodePage page) {
    return layout.delimited() == null
        && layout
            .layouts()
            .flatMap(Layout::walk)
            .allMatch(
                item ->
                    !(item instanceof Field field)
                        || field.length() == 0
                        || field.offset() < 0
                        || isText(field.storage(), page));
  }

  private static boolean isText(Storage storage, CodePage page) {
    return storage instanceof Storage.Temporal temporal
        ? isText(temporal.digits(), page)
        : storage instanceof Storage.Raw
            || Encodings.printedPage(storage).equals(Optional.of(page));
  }

  /** How a user says what the positions count. */
  public static Message choice() {
    return Message.of(
        "Set %s if the copybook counts bytes. If it counts characters, set %s, or the code page from which the file was translated.",
        ReadOption.HOST_ENCODING.with("utf-8"), ReadOption.HOST_ENCODING.with(USUAL_PAGE));
  }
}
