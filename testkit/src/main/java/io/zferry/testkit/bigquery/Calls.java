package io.zferry.testkit.bigquery;

import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.model.GetIamPolicyRequest;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableDataInsertAllRequest;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.Permissions;
import io.zferry.testkit.Request;

/** What each call may contain, and the permissions that it needs. */
final class Calls {
  private Calls() {}

  /** A route is the method and the path, with a star in place of each id. */
  static void admit(String route, String name, Request request) {
    Permissions permissions = request.permissions();
    permissions.requireEnabled("bigquery.googleapis.com", name.split("\\.", 2)[0]);
    switch (route) {
      case "GET * datasets *" -> {
        permissions.require("bigquery.datasets.get", name);
        ApiModel.checkQuery(request, Bigquery.Datasets.Get.class);
      }
      case "POST * datasets * tables" -> {
        permissions.require("bigquery.tables.create", name);
        refuseKeyVersion(ApiModel.check(request, Bigquery.Tables.Insert.class, Table.class));
      }
      case "GET * datasets * tables *" -> {
        permissions.require("bigquery.tables.get", name);
        ApiModel.checkQuery(request, Bigquery.Tables.Get.class);
      }
      case "PATCH * datasets * tables *" -> {
        permissions.require("bigquery.tables.update", name);
        refuseKeyVersion(ApiModel.check(request, Bigquery.Tables.Patch.class, Table.class));
      }
      case "DELETE * datasets * tables *" -> {
        permissions.require("bigquery.tables.delete", name);
        ApiModel.checkQuery(request, Bigquery.Tables.Delete.class);
      }
      case "POST * datasets * tables *" -> {
        permissions.require("bigquery.tables.getIamPolicy", name);
        ApiModel.check(request, Bigquery.Tables.GetIamPolicy.class, GetIamPolicyRequest.class);
      }
      case "POST * datasets * tables * insertAll" -> {
        permissions.require("bigquery.tables.updateData", name);
        ApiModel.check(
            request, Bigquery.Tabledata.InsertAll.class, TableDataInsertAllRequest.class);
      }
      case "POST * jobs" -> {
        permissions.require("bigquery.jobs.create", name);
        refuseKeyVersion(ApiModel.check(request, Bigquery.Jobs.Insert.class, Job.class));
      }
      // A job's creator needs no permission to read it.
      case "GET * jobs *" -> ApiModel.checkQuery(request, Bigquery.Jobs.Get.class);
      case "GET * queries *" -> ApiModel.checkQuery(request, Bigquery.Jobs.GetQueryResults.class);
      default -> throw ApiError.notFound(request.toString());
    }
  }

  static void admitJob(String project, JsonObject work, Permissions permissions) {
    String sql = Json.text(Json.object(work, "query"), "query", "");
    if (work.has("load")) {
      permissions.require("storage.buckets.get", project);
      permissions.require("storage.objects.get", project);
    } else if (work.has("copy") || sql.matches("(?is).*\\bFROM\\b.*")) {
      permissions.require("bigquery.tables.getData", project);
    }
    if (!work.has("query") || sql.matches("(?is)\\s*(INSERT|UPDATE|DELETE|MERGE|BEGIN).*")) {
      permissions.require("bigquery.tables.updateData", project);
    }
    if (sql.contains("ROW ACCESS POLICY")) {
      permissions.require("bigquery.rowAccessPolicies.create", project);
    }
  }

  private static void refuseKeyVersion(JsonObject body) {
    if (body.toString().matches("(?s).*\"kmsKeyName\":\"[^\"]*/cryptoKeyVersions/.*")) {
      throw ApiError.invalid("The Cloud KMS key name may not name a version of the key.");
    }
  }
}
