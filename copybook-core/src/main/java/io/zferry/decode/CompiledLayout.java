package io.zferry.decode;

import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.codec.Codecs;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A layout compiled into scopes and nodes, for one thread. */
final class CompiledLayout {
  private final CodePage page;
  private final Function<Storage, Node> sourceColumns;
  private final List<Scope> scopes = new ArrayList<>();
  private final List<Scope> strictScopes = new ArrayList<>();

  /** The anchors in force, the innermost first, each with the offset at which its scope ends. */
  private final Deque<Reach> visible = new ArrayDeque<>();

  /** The overlays that have no rule, by their paths. */
  private final List<Map.Entry<String, Scope>> unruled = new ArrayList<>();

  private final boolean allOverlays;
  private final Scope root;
  private @Nullable Scope compiling;

  private record Reach(Anchor anchor, int end) {}

  /**
   * Compiles a layout.
   *
   * @param sourceColumns makes the nodes of the columns that say where a record came from
   */
  CompiledLayout(
      Layout layout, CodePage page, boolean allOverlays, Function<Storage, Node> sourceColumns) {
    this.allOverlays = allOverlays;
    this.page = page;
    this.sourceColumns = sourceColumns;
    root = scope(layout.items(), 0, Integer.MAX_VALUE);
  }

  Scope root() {
    return root;
  }

  /**
   * The first fault in placing one record. Overlays with no rule are on trial, and do not count.
   */
  @Nullable DecodeError placingFault() {
    for (Scope scope : strictScopes) {
      for (int slot = 0; scope.hasFaults() && slot < scope.count(); slot++) {
        if (scope.faultAt(slot) != null) {
          return scope.faultAt(slot);
        }
      }
    }
    return null;
  }

  /**
   * Adds, for each overlay, the rows of the decoded batch in which it is NULL because it did not
   * decode.
   */
  void countUndecoded(Map<String, Long> counts) {
    for (Map.Entry<String, Scope> overlay : unruled) {
      long nulled = overlay.getValue().nulledSlots();
      if (nulled > 0) {
        counts.merge(overlay.getKey(), nulled, Long::sum);
      }
    }
  }

  void clear() {
    for (Scope scope : scopes) {
      scope.clear();
    }
  }

  private Scope scope(List<Item> items, int offset, int end) {
    return scope(offset, end, scope -> nodes(items, scope));
  }

  private Scope scope(int offset, int end, Function<Scope, List<Node>> nodes) {
    Scope around = compiling;
    Scope scope = new Scope(offset, around);
    compiling = scope;
    scopes.add(scope);
    strictScopes.add(scope);
    int outer = visible.size();
    visible.push(new Reach(scope.first(), end));
    scope.setNodes(nodes.apply(scope));
    while (visible.size() > outer) {
      visible.pop();
    }
    compiling = around;
    return scope;
  }

  private List<Node> nodes(List<Item> items, Scope scope) {
    List<Node> nodes = new ArrayList<>();
    for (Item item : items) {
      if (item instanceof Field field) {
        field(field, scope, nodes);
        slide(field, scope, nodes);
      } else if (item instanceof Group group) {
        group(group, scope, nodes);
      } else if (item instanceof Table table) {
        table(table, scope, nodes);
      } else if (item instanceof Overlays overlays) {
        overlays(overlays, scope, nodes);
      }
    }
    return nodes;
  }

  private Anchor current() {
    return visible.element().anchor();
  }

  /** Where a field ends in every record. */
  private static int leastEnd(Field field) {
    return field.slides() ? field.offset() + Short.BYTES : field.end();
  }

  private void slide(Field field, Scope scope, List<Node> nodes) {
    if (field.storage() instanceof Storage.Varying varying && !varying.padded()) {
      Anchor after = scope.addAnchor(field.end());
      visible.push(new Reach(after, visible.element().end()));
      step(new VarcharNode(field, varying.width(), scope, after), scope, nodes);
    }
  }

  private void field(Field field, Scope scope, List<Node> nodes) {
    current().extendTo(leastEnd(field));
    Condition nullIf = field.nullIf();
    if (field.name().column() == null) {
      return;
    }
    if (field.storage() instanceof Storage.Added && !(field.storage() instanceof Storage.Label)) {
      nodes.add(sourceColumns.apply(field.storage()));
    } else if (field.mask() == Mask.REDACT) {
      nodes.add(new RedactedNode(field, scope));
    } else if (nullIf == null) {
      nodes.add(value(field, scope));
    } else {
      ConditionTest isNull = probe(nullIf);
      if (nullIf.field().offset() >= current().from()
          && !(nullIf.field().storage() instanceof Storage.Text)) {
        // Padding must not stand in for an indicator that a short record lacks.
        current().add(nullIf.field(), page);
      }
      Scope present = scope(field.offset(), field.end(), inner -> List.of(value(field, inner)));
      step(new NullableNode(scope, present, isNull), scope, nodes);
    }
  }

  private Node value(Field field, Scope scope) {
    if (field.storage() instanceof Storage.Label label) {
      return new LabelNode(label, scope, current());
    }
    current().extendTo(leastEnd(field));
    current().add(field, page);
    return new FieldNode(field, scope, current(), page);
  }

  private void group(Group group, Scope scope, List<Node> nodes) {
    List<Node> members = nodes(group.items(), scope);
    if (group.name().column() == null || group.columns().isEmpty()) {
      nodes.addAll(members);
      return;
    }
    nodes.add(
        (data, columns) -> {
          List<Column> fields = new ArrayList<>();
          members.forEach(member -> member.decode(data, fields));
          columns.add(new StructColumn(fields, scope.count()));
        });
  }

  private void table(Table table, Scope scope, List<Node> nodes) {
    boolean varies = varies(table);
    current().extendTo(varies ? table.offset() : table.end());
    if (!varies && table.columns().isEmpty()) {
      return;
    }
    Field count = table.counter();
    TableNode.Counter counter =
        count == null || table.fillsRecord()
            ? null
            : new TableNode.Counter(count, anchorOf(count), Codecs.number(count));
    Scope items = scope(table.items(), table.offset(), table.offset() + table.stride());
    Anchor after = varies ? scope.addAnchor(table.end()) : null;
    if (after != null) {
      visible.push(new Reach(after, visible.element().end()));
    }
    step(new TableNode(table, scope, items, counter, after), scope, nodes);
  }

  /** Whether an item moves what follows it. An overlay set never does. */
  private static boolean varies(Item item) {
    return item.slides()
        || !(item instanceof Overlays) && item.items().stream().anyMatch(CompiledLayout::varies);
  }

  private void overlays(Overlays set, Scope scope, List<Node> nodes) {
    RuleMatcher chooser = set.rules().isEmpty() ? null : new RuleMatcher(set.rules(), this::probe);
    List<Scope> overlays = new ArrayList<>();
    int strict = strictScopes.size();
    for (Item overlay : set.items()) {
      Scope own = scope(List.of(overlay), set.offset(), set.end());
      overlays.add(own);
      if (chooser == null && !overlay.columns().isEmpty()) {
        unruled.add(Map.entry(overlay.firstName().path(), own));
      }
    }
    if (chooser == null) {
      strictScopes.subList(strict, strictScopes.size()).clear();
    }
    step(new OverlaysNode(scope, overlays, chooser, allOverlays), scope, nodes);
  }

  private static void step(Node.Step step, Scope scope, List<Node> nodes) {
    scope.addStep(step);
    nodes.add(step);
  }

  private ConditionTest probe(Condition condition) {
    return new ConditionTest(condition, anchorOf(condition.field()));
  }

  private Anchor anchorOf(Field field) {
    for (Reach reach : visible) {
      if (field.offset() >= reach.anchor().from() && field.offset() < reach.end()) {
        return reach.anchor();
      }
    }
    // A carried key lies before the record.
    return visible.getLast().anchor();
  }
}
