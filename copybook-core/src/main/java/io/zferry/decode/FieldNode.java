package io.zferry.decode;

import io.zferry.batch.Column;
import io.zferry.codec.Codec;
import io.zferry.codec.Codecs;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import java.util.BitSet;
import java.util.List;

/** An elementary item: one call of its codec decodes it in every slot. */
final class FieldNode implements Node {
  private final Field field;
  private final Scope scope;
  private final Anchor anchor;
  private final CodePage page;
  private final Codec codec;
  private final BitSet bad = new BitSet(0);

  FieldNode(Field field, Scope scope, Anchor anchor, CodePage page) {
    this.field = field;
    this.scope = scope;
    this.anchor = anchor;
    this.page = page;
    codec = Codecs.of(field);
  }

  @Override
  public void decode(byte[] data, List<Column> columns) {
    columns.add(codec.decode(data, anchor.bases, field.offset(), scope.count(), bad));
    for (int slot = bad.nextSetBit(0); slot >= 0; slot = bad.nextSetBit(slot + 1)) {
      if (scope.faultAt(slot) == null) {
        int position = anchor.bases[slot] + field.offset();
        scope.fault(slot, DecodeError.of(field, position, () -> explain(data, position)));
      }
    }
    bad.clear();
  }

  private Reason explain(byte[] data, int at) {
    Reason problem =
        Reason.ofValue(
            Excerpt.hex(data, at, field.length()), Message.plain(codec.explain(data, at)));
    return problem
        .followedBy(codec.advise(data, at))
        .withDetails(
            Excerpt.text(data, at, field.length(), page)
                .map(text -> " The bytes read as the text \"" + text + "\".")
                .orElse(""));
  }
}
