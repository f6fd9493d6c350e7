/* Locates each text: locate MODEL TEXT... */
#include <geolect.h>
#include <stdio.h>

int main(int argc, char **argv) {
    geolect_grid_model *model = NULL;
    geolect_error *error = NULL;
    if (argc < 3) {
        fputs("usage: locate MODEL TEXT...\n", stderr);
        return 2;
    }
    geolect_status status = geolect_grid_model_load(argv[1], &model, &error);
    for (int arg = 2; arg < argc && status >= 0; arg++) {
        geolect_estimate at;
        status = geolect_grid_model_locate(model, geolect_text_of(argv[arg]), &at, &error);
        if (status == GEOLECT_OK)
            printf("%.5f %.5f within %.2f km\n", at.location.lat, at.location.lon, at.radius_km);
        else if (status == GEOLECT_ELSEWHERE)
            puts("from elsewhere");
        else if (status > 0)
            puts(status == GEOLECT_NO_EVIDENCE ? "no evidence" : "too uncertain");
    }
    if (status < 0)
        fprintf(stderr, "%s\n", geolect_error_message(error));
    geolect_error_free(error);
    geolect_grid_model_free(model);
    return status < 0;
}
