package io.zferry.bqsh;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.services.pubsub.model.PublishRequest;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.dataflow.DataflowService;
import io.zferry.testkit.dataflow.Launch;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GcloudCommandsTest extends Site {
  @Test
  void launchesATemplateWithPrivateAddresses() throws Exception {
    DataflowService dataflow = new DataflowService(server, launch -> {}).declare(Set.of("a", "b"));
    String run =
        "gcloud dataflow flex-template run nightly --project=p --template-file-gcs-location=gs://bucket/t.json --max-workers=3 ";
    assertCode(0, run + "--parameters=a=1,b=x=y");
    Launch launch = dataflow.launches().get(0);
    assertThat(List.of(launch.jobName(), launch.region(), launch.template()))
        .containsExactly("nightly", "us-central1", "gs://bucket/t.json");
    assertThat(launch.parameters()).isEqualTo(Map.of("a", "1", "b", "x=y"));
    assertThat(launch.environment().toString())
        .contains("WORKER_IP_PRIVATE", "\"maxWorkers\":3", "\"numWorkers\":1");
    assertCode(100, run + "--parameters=unknown=1");
  }

  @Test
  void publishesAConvertedDataset() throws Exception {
    dataset("MESSAGE", 2, hex("OK"));
    answer("/v1/projects/p/topics/done", 200, "{messageIds: ['1']}");
    assertCode(
        0,
        "gcloud pubsub topics publish projects/p/topics/done --messageDD=MESSAGE --convert -a job=A -k key");
    assertThat(
            ApiModel.checkBody(
                sent("POST /v1/projects/p/topics/done:publish"), PublishRequest.class))
        .isEqualTo(json("{messages: [{data: 'T0s=', attributes: {job: A}, orderingKey: key}]}"));
    assertCode(100, "gcloud pubsub topics publish missing -m hello");
  }
}
