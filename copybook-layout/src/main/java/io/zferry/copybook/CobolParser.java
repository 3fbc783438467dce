package io.zferry.copybook;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.SourceText;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;

/** The front end for COBOL copybooks. */
final class CobolParser implements LayoutParser<SourceText> {
  /** A copybook has no fixed start, so this parser is tried last and accepts any text. */
  @Override
  public boolean accepts(SourceText source) {
    return true;
  }

  @Override
  public void resolveMembers(SourceText source, ReadOptions options) {
    entries(source, options);
  }

  @Override
  public Layout parse(SourceText source, ReadOptions options) {
    if (!options.all(ReadOption.DDL).isEmpty()) {
      throw ZferryException.setup(
          "%s needs the unload's SYSPUNCH file as %s",
          ReadOption.DDL.with(options.all(ReadOption.DDL).get(0)), option("copybook"));
    }
    return new LayoutBuilder(options)
        .layout(EntryTree.records(source.name(), entries(source, options)));
  }

  private static List<Entry> entries(SourceText source, ReadOptions options) {
    return new CopyExpander(options, source.members()).entries(source.name(), source.text());
  }
}
