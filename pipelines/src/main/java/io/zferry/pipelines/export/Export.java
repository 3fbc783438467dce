package io.zferry.pipelines.export;

import io.zferry.error.ZferryException;
import io.zferry.pipelines.bulk.ParallelTasks;
import io.zferry.pipelines.export.ExportJob.Written;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PDone;
import org.jspecify.annotations.Nullable;

/** The export pipeline. Failures travel as data, so that the last step can always report them. */
public final class Export extends PTransform<PBegin, PDone> {
  private static final long serialVersionUID = 1L;

  private final ExportJob job;

  private sealed interface Task extends Serializable {}

  private record Reading(int index, RowPiece piece, @Nullable Long expectedRows) implements Task {}

  private record Refusal(Written failure) implements Task {}

  public Export(ExportJob job) {
    this.job = job;
  }

  @Override
  public PDone expand(PBegin begin) {
    begin
        .apply(
            new ParallelTasks<>(
                "Encode",
                Task.class,
                this::query,
                Written.class,
                (task, results) -> results.accept(0, encode(task))))
        .apply("Commit", ParallelTasks.end(this::commit));
    return PDone.in(begin.getPipeline());
  }

  private List<Task> query() {
    try (RowSet rows = job.origin().rows()) {
      return IntStream.range(0, rows.pieces().size())
          .<Task>mapToObj(i -> new Reading(i, rows.pieces().get(i), rows.count()))
          .toList();
    } catch (IOException | RuntimeException thrown) {
      return List.of(new Refusal(Written.failed(0, thrown)));
    }
  }

  /** A fault of a service is left to the runner, which tries the piece again. */
  private Written encode(Task task) throws IOException {
    if (!(task instanceof Reading reading)) {
      return ((Refusal) task).failure();
    }
    try {
      return job.write(reading.index(), reading.piece(), reading.expectedRows());
    } catch (ZferryException thrown) {
      if (thrown.kind() == ZferryException.Kind.SERVICE) {
        throw thrown;
      }
      return Written.failed(reading.index(), thrown);
    }
  }

  private void commit(List<Written> pieces) throws IOException {
    job.commit(pieces.stream().sorted(Comparator.comparingInt(Written::index)).toList());
  }
}
