/* The native half of Geolect.kt. Text crosses as byte arrays, because JNI's own string functions
 * use modified UTF-8, which writes an emoji as two invalid sequences. */
#include <geolect.h>
#include <jni.h>

static JavaVM *jvm;

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)reserved;
    jvm = vm;
    return JNI_VERSION_1_6;
}

/* Returns NULL, with an exception pending, if the JVM is out of memory. */
static jbyteArray to_java(JNIEnv *env, geolect_text text) {
    jbyteArray bytes = (*env)->NewByteArray(env, (jsize)text.len);
    if (bytes != NULL)
        (*env)->SetByteArrayRegion(env, bytes, 0, (jsize)text.len, (const jbyte *)text.data);
    return bytes;
}

static geolect_text borrow_text(JNIEnv *env, jbyteArray bytes) {
    const size_t len = (size_t)(*env)->GetArrayLength(env, bytes);
    return (geolect_text){(const char *)(*env)->GetByteArrayElements(env, bytes, NULL), len};
}

static void return_text(JNIEnv *env, jbyteArray bytes, geolect_text text) {
    if (text.data != NULL)
        (*env)->ReleaseByteArrayElements(env, bytes, (jbyte *)text.data, JNI_ABORT);
}

/* Throws `error`, if there is one, and frees it. An exception that is already pending wins. */
static void throw_error(JNIEnv *env, geolect_error *error) {
    if (error != NULL && !(*env)->ExceptionCheck(env)) {
        jclass type = (*env)->FindClass(env, "geolect/GeolectException");
        jmethodID make = type ? (*env)->GetMethodID(env, type, "<init>", "(I[B)V") : NULL;
        jbyteArray text = make ? to_java(env, geolect_text_of(geolect_error_message(error))) : NULL;
        const jint status = geolect_error_status(error);
        jobject thrown = text ? (*env)->NewObject(env, type, make, status, text) : NULL;
        if (thrown != NULL)
            (*env)->Throw(env, thrown);
    }
    geolect_error_free(error);
}

/* Lets a model's buffer be collected. It runs inside one of the calls below, on a Java thread. */
static void release_buffer(void *buffer) {
    JNIEnv *env = NULL;
    if ((*jvm)->GetEnv(jvm, (void **)&env, JNI_VERSION_1_6) == JNI_OK)
        (*env)->DeleteGlobalRef(env, buffer);
}

JNIEXPORT jlong JNICALL Java_geolect_Native_openModel(JNIEnv *env, jobject self, jobject buffer) {
    (void)self;
    geolect_grid_model *model = NULL;
    geolect_error *error = NULL;
    geolect_grid_model_from_borrowed((*env)->GetDirectBufferAddress(env, buffer),
                                     (size_t)(*env)->GetDirectBufferCapacity(env, buffer),
                                     release_buffer, (*env)->NewGlobalRef(env, buffer), &model,
                                     &error);
    throw_error(env, error);
    return (jlong)(intptr_t)model;
}

JNIEXPORT jdoubleArray JNICALL Java_geolect_Native_locate(JNIEnv *env, jobject self, jlong model,
                                                          jbyteArray post) {
    (void)self;
    geolect_estimate at;
    geolect_error *error = NULL;
    const geolect_text text = borrow_text(env, post);
    const geolect_status status =
        geolect_grid_model_locate((geolect_grid_model *)(intptr_t)model, text, &at, &error);
    return_text(env, post, text);
    throw_error(env, error);
    if (status != GEOLECT_OK)
        return NULL;
    const jdouble numbers[] = {at.location.lat, at.location.lon, at.expected_error_km,
                               at.radius_km};
    jdoubleArray result = (*env)->NewDoubleArray(env, 4);
    if (result != NULL)
        (*env)->SetDoubleArrayRegion(env, result, 0, 4, numbers);
    return result;
}

/* Returns false if an exception is pending. A text may name more places than JNI has local
 * references, so each place has a frame of its own. */
static bool add_place(JNIEnv *env, jobject list, jmethodID add, const geolect_place_details *it) {
    if ((*env)->PushLocalFrame(env, 3) != JNI_OK)
        return false;
    jbyteArray name = to_java(env, it->place.name);
    jbyteArray country = name ? to_java(env, it->country) : NULL;
    jbyteArray state = country ? to_java(env, it->state) : NULL;
    if (state != NULL)
        (*env)->CallVoidMethod(env, list, add, (jint)it->place.start, (jint)it->place.end, name,
                               (jint)it->place.kind, country, state, (jlong)it->geonames_id,
                               it->place.location.lat, it->place.location.lon, it->radius_km,
                               it->confidence);
    (*env)->PopLocalFrame(env, NULL);
    return !(*env)->ExceptionCheck(env);
}

JNIEXPORT void JNICALL Java_geolect_Native_places(JNIEnv *env, jobject self, jlong model,
                                                  jbyteArray post, jobject list) {
    (void)self;
    jclass type = (*env)->GetObjectClass(env, list);
    jmethodID add = (*env)->GetMethodID(env, type, "add", "(II[BI[B[BJDDDD)V");
    if (add == NULL)
        return;
    geolect_found_places *found = NULL;
    geolect_error *error = NULL;
    const geolect_text text = borrow_text(env, post);
    geolect_grid_model_places((geolect_grid_model *)(intptr_t)model, text, &found, &error);
    return_text(env, post, text);
    throw_error(env, error);
    for (size_t index = 0; found != NULL && index < found->place_count; index++)
        if (!add_place(env, list, add, &found->places[index]))
            break;
    geolect_found_places_free(found);
}

JNIEXPORT void JNICALL Java_geolect_Native_freeModel(JNIEnv *env, jobject self, jlong model) {
    (void)env, (void)self;
    geolect_grid_model_free((geolect_grid_model *)(intptr_t)model);
}

JNIEXPORT jlong JNICALL Java_geolect_Native_openTarget(JNIEnv *env, jobject self, jobject buffer,
                                                       jbyteArray language) {
    (void)self;
    geolect_tag_translator *translator = NULL;
    geolect_target *target = NULL;
    geolect_error *error = NULL;
    if (geolect_tag_translator_from_borrowed((*env)->GetDirectBufferAddress(env, buffer),
                                             (size_t)(*env)->GetDirectBufferCapacity(env, buffer),
                                             release_buffer, (*env)->NewGlobalRef(env, buffer),
                                             &translator, &error) == GEOLECT_OK) {
        const geolect_text tag = borrow_text(env, language);
        geolect_tag_translator_target(translator, tag, NULL, 0, &target, &error);
        return_text(env, language, tag);
    }
    geolect_tag_translator_free(translator);
    throw_error(env, error);
    return (jlong)(intptr_t)target;
}

JNIEXPORT jbyteArray JNICALL Java_geolect_Native_translate(JNIEnv *env, jobject self, jlong target,
                                                           jbyteArray name, jboolean has_location,
                                                           jdouble lat, jdouble lon) {
    (void)self;
    geolect_answer *answer = NULL;
    geolect_error *error = NULL;
    const geolect_lat_lon location = {lat, lon};
    const geolect_text text = borrow_text(env, name);
    const geolect_status status = geolect_target_translate(
        (geolect_target *)(intptr_t)target, text, has_location ? &location : NULL, &answer, &error);
    return_text(env, name, text);
    throw_error(env, error);
    jbyteArray result = status == GEOLECT_OK ? to_java(env, answer->translation) : NULL;
    geolect_answer_free(answer);
    return result;
}

JNIEXPORT void JNICALL Java_geolect_Native_freeTarget(JNIEnv *env, jobject self, jlong target) {
    (void)env, (void)self;
    geolect_target_free((geolect_target *)(intptr_t)target);
}
