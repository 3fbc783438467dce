package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.Storage.Sign;
import io.zferry.options.ReadOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Nests entries by their level numbers, and hands a group's clauses down to its members. */
final class EntryTree {
  private EntryTree() {}

  /** The 01 levels. Entries that come before any are the members of a nameless one. */
  static List<Entry> records(String source, List<Entry> entries) {
    List<Entry> records = new ArrayList<>();
    Deque<Entry> open = new ArrayDeque<>();
    boolean onlyStandalone = entries.stream().allMatch(entry -> entry.level == Entry.STANDALONE);
    for (Entry entry : entries) {
      checkName(entry);
      checkSign(entry);
      if (entry.level == Entry.STANDALONE && !onlyStandalone) {
        continue;
      }
      if (entry.level == 1 || entry.level == Entry.STANDALONE) {
        open.clear();
        records.add(entry);
      } else {
        if (open.isEmpty()) {
          open.push(new Entry(entry.place, 0, Entry.FILLER));
          records.add(open.element());
        }
        while (open.element().level >= entry.level) {
          open.pop();
        }
        adopt(open.element(), entry);
      }
      open.push(entry);
    }
    if (records.isEmpty()) {
      throw ZferryException.setup(source + " describes no data items. Is it a COBOL copybook?");
    }
    return records;
  }

  private static void checkName(Entry entry) {
    if (entry.name.indexOf('\uFFFD') >= 0) {
      throw entry.error(
          Message.of(
              "the name is not valid text. Set the file's code page with %s",
              ReadOption.COPYBOOK_ENCODING));
    }
    if (entry.name.chars().anyMatch(c -> ":()<>{}[]&%".indexOf(c) >= 0)) {
      throw entry.error(
          Message.of(
              "the name holds a tag that the program replaces. Replace it too, as in %s",
              ReadOption.REPLACING.with(":TAG:=NEW")));
    }
    if (entry.name.chars().anyMatch(c -> ".,=".indexOf(c) >= 0)) {
      throw entry.error("this is not a valid data name. Is a space missing?");
    }
  }

  /** Compilers differ on whether such an item has a byte for the sign. */
  private static void checkSign(Entry entry) {
    boolean separate = entry.sign == Sign.LEADING_SEPARATE || entry.sign == Sign.TRAILING_SEPARATE;
    boolean printed =
        entry.usage == null
            || entry.usage == CobolUsage.DISPLAY
            || entry.usage == CobolUsage.NATIONAL;
    if (separate && entry.picture != null && !(printed && entry.picture.signed())) {
      throw entry.error(
          "SIGN SEPARATE needs a DISPLAY or NATIONAL number with an S in its picture");
    }
  }

  private static void adopt(Entry group, Entry member) {
    if (group.picture != null || group.sqlType != null) {
      throw member.error(
          "its level puts it inside " + group.name + ", which has a picture and so is not a group");
    }
    if (group.usage != null) {
      if (member.usage != null && member.usage != group.usage) {
        throw member.error(
            member.usage.word() + " contradicts the " + group.usage.word() + " of " + group.name);
      }
      member.usage = group.usage;
    }
    if (member.sign == null) {
      member.sign = group.sign;
    }
    member.synchronizes |= group.synchronizes;
    group.members.add(member);
  }
}
