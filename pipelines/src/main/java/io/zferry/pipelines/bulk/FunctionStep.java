package io.zferry.pipelines.bulk;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;

/**
 * A pipeline step that is a function. Beam generates code for each class of DoFn as a pipeline
 * starts, so all steps share this one.
 */
public final class FunctionStep<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1L;

  private final Body<I, O> body;

  /** What a step does with one element. */
  public interface Body<I, O> extends Serializable {
    void run(I element, Consumer<O> out) throws IOException;
  }

  /** What a last step does with one element. */
  public interface Ending<I> extends Serializable {
    void run(I element) throws IOException;
  }

  private FunctionStep(Body<I, O> body) {
    this.body = body;
  }

  /** The caller sets the output's coder. */
  public static <I, O> ParDo.SingleOutput<I, O> of(Body<I, O> body) {
    return ParDo.of(new FunctionStep<>(body));
  }

  /** A step with no output. */
  public static <I> PTransform<PCollection<I>, PDone> last(Ending<I> ending) {
    return PTransform.compose(
        "Last",
        input -> {
          input
              .apply(FunctionStep.<I, Void>of((element, out) -> ending.run(element)))
              .setCoder(VoidCoder.of());
          return PDone.in(input.getPipeline());
        });
  }

  @ProcessElement
  public void run(ProcessContext context) throws IOException {
    body.run(context.element(), context::output);
  }
}
