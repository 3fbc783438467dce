package io.zferry.overrides;

import io.zferry.layout.BlankBinary;
import io.zferry.layout.CodePage;
import io.zferry.layout.Endianness;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Gives each field its code page, its kind of float and its byte order. */
final class Encodings {
  private final IdentityHashMap<Item, CodePage> pages = new IdentityHashMap<>();
  private final IdentityHashMap<Field, Field> encoded = new IdentityHashMap<>();
  private final Optional<Storage.FloatFormat> floats;

  private final Endianness order;
  private final BlankBinary blank;

  private Encodings(ReadOptions options) {
    order = options.get(ReadOption.BYTE_ORDER).orElse(Endianness.BIG);
    blank = options.get(ReadOption.BLANK_BINARY).orElse(BlankBinary.REJECT);
    floats = options.get(ReadOption.FLOATS);
  }

  static Layout apply(Layout layout, ReadOptions options) {
    Encodings encodings = new Encodings(options);
    ItemIndex index = new ItemIndex(layout);
    for (Assignment option : options.all(ReadOption.FIELD_ENCODING)) {
      OptionValue given = OptionValue.of(ReadOption.FIELD_ENCODING, option);
      Item item = index.find(option.name(), given).item;
      if (Items.fields(item)
          .noneMatch(field -> page(field.storage()).equals(Optional.of(CodePage.IBM037)))) {
        throw given.error(Items.name(item).path() + " has no field whose code page can vary");
      }
      encodings.pages.put(item, CodePage.of(option.value()));
    }
    return new Layout(layout.name(), encodings.encode(layout.items(), options.encoding()));
  }

  private List<Item> encode(List<Item> items, CodePage outer) {
    List<Item> done = new ArrayList<>();
    for (Item item : items) {
      CodePage page = pages.getOrDefault(item, outer);
      if (item instanceof Field field) {
        encoded.put(field, Items.withStorage(field, encode(field.storage(), page), field.type()));
        done.add(encoded.get(field));
      } else if (item instanceof Table table && table.counter() != null) {
        done.add(
            new Table(
                table.name(),
                table.offset(),
                table.stride(),
                table.min(),
                table.max(),
                encoded.getOrDefault(table.counter(), table.counter()),
                encode(table.items(), page)));
      } else {
        done.add(Items.withItems(item, encode(item.items(), page)));
      }
    }
    return done;
  }

  /** National and UTF-8 items keep their page, which their declaration fixes. */
  private Storage encode(Storage storage, CodePage page) {
    if (storage instanceof Storage.Floating && floats.isPresent()) {
      return new Storage.Floating(
          floats.get(), floats.get() == Storage.FloatFormat.IEEE ? order : Endianness.BIG);
    }
    if (storage instanceof Storage.Binary binary) {
      return new Storage.Binary(
          binary.scale(),
          binary.signed(),
          binary.usage(),
          binary.usage() == Storage.BinaryUsage.NATIVE ? order : Endianness.BIG,
          binary.usage() == Storage.BinaryUsage.COMP ? blank : BlankBinary.VALUE,
          page);
    }
    if (storage instanceof Storage.Varying varying) {
      return new Storage.Varying(encode(varying.value(), page), varying.padded());
    }
    if (storage instanceof Storage.Temporal temporal) {
      return new Storage.Temporal(encode(temporal.digits(), page), temporal.pattern());
    }
    if (!page(storage).equals(Optional.of(CodePage.IBM037))) {
      return storage;
    }
    if (storage instanceof Storage.Zoned zoned) {
      return new Storage.Zoned(
          zoned.digits(), zoned.scale(), zoned.sign(), zoned.blankWhenZero(), page);
    }
    if (storage instanceof Storage.Packed packed) {
      return new Storage.Packed(packed.digits(), packed.scale(), packed.signed(), page);
    }
    if (storage instanceof Storage.Edited edited) {
      return new Storage.Edited(
          edited.mask(),
          edited.scale(),
          edited.blankWhenZero(),
          edited.decimalComma(),
          edited.currency(),
          page);
    }
    if (storage instanceof Storage.External number) {
      return new Storage.External(number.digits(), number.scale(), number.impliesPoint(), page);
    }
    if (storage instanceof Storage.FloatText number) {
      return new Storage.FloatText(number.mask(), number.scale(), number.decimalComma(), page);
    }
    return storage instanceof Storage.Graphic ? new Storage.Graphic(page) : new Storage.Text(page);
  }

  private static Optional<CodePage> page(Storage storage) {
    if (storage instanceof Storage.Varying varying) {
      return page(varying.value());
    }
    if (storage instanceof Storage.Temporal temporal) {
      return page(temporal.digits());
    }
    if (storage instanceof Storage.Graphic graphic) {
      return Optional.of(graphic.page());
    }
    if (storage instanceof Storage.Packed packed) {
      return Optional.of(packed.page());
    }
    return printedPage(storage);
  }

  /** The page of a field that is plain characters, be they text or a number's. */
  static Optional<CodePage> printedPage(Storage storage) {
    if (storage instanceof Storage.Text text) {
      return Optional.of(text.page());
    }
    if (storage instanceof Storage.Zoned zoned) {
      return Optional.of(zoned.page());
    }
    if (storage instanceof Storage.Edited edited) {
      return Optional.of(edited.page());
    }
    if (storage instanceof Storage.External number) {
      return Optional.of(number.page());
    }
    return storage instanceof Storage.FloatText number
        ? Optional.of(number.page())
        : Optional.empty();
  }

  /** A group as text, where all its fields are characters of one page. */
  static Optional<Storage> asText(Item item) {
    List<Optional<CodePage>> pages =
        Items.fields(item).map(field -> printedPage(field.storage())).distinct().toList();
    return pages.size() == 1 ? pages.get(0).map(Storage.Text::new) : Optional.empty();
  }
}
