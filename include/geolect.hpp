// geolect for C++17. Each class owns one handle of geolect.h, which has the documentation: a method
// is the C function of the same name. A failure is thrown as geolect::Error.
//
//     auto model = geolect::GridModel::load("city.geolect");
//     if (auto estimate = model.locate("stuck on the bridge again"))
//         std::cout << estimate->location.lat << ", " << estimate->location.lon << '\n';
//
// Objects can be moved but not copied. Threads may share one for its const methods.

#ifndef GEOLECT_HPP
#define GEOLECT_HPP

#include "geolect.h"

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace geolect {

using Bounds = geolect_bounds;
using Cell = geolect_cell;
using Estimate = geolect_estimate;
using Grid = geolect_grid;
using LatLon = geolect_lat_lon;
using PlaceDetails = geolect_place_details;
using Share = geolect_share;
using Site = geolect_site;

/// Returns false to cancel the job. If it throws, the job is cancelled and the exception passed on.
using ProgressCallback = std::function<bool(const geolect_progress &)>;

class Error : public std::runtime_error {
public:
    Error(geolect_status status, const char *message) : runtime_error(message), status_(status) {}
    geolect_status status() const noexcept { return status_; }

private:
    geolect_status status_;
};

/// An array inside a handle or a record, valid as long as that is.
template <class T> class Span {
public:
    Span(const T *data, size_t size) noexcept : data_(data), size_(size) {}
    const T *begin() const noexcept { return data_; }
    const T *end() const noexcept { return data_ + size_; }
    const T &operator[](size_t index) const noexcept { return data_[index]; }
    size_t size() const noexcept { return size_; }

private:
    const T *data_;
    size_t size_;
};

inline std::string_view view(geolect_text text) noexcept { return {text.data, text.len}; }

struct Post {
    std::string_view text;
    LatLon location;
    std::string_view author = {};
};

struct Place {
    std::string_view name;
    std::optional<LatLon> location = {};
};

/// A place for a Gazetteer. Only its name and location are needed.
struct GazetteerPlace {
    std::string_view name;
    LatLon location;
    geolect_place_kind kind = GEOLECT_PLACE_OTHER;
    uint64_t population = 0;
    double extent_km = 0;
    std::vector<std::string_view> alternate_names = {};
    std::vector<LatLon> line = {};
    std::string_view country = {};
    std::string_view state = {};
    uint32_t geonames_id = 0;
};

struct GazetteerEntry {
    Place place;
    std::string_view language;
    std::string_view translation;
};

/// A named feature of a map. Its tags, such as {"highway", "primary"}, give its other names, its
/// readings and its kind.
struct Feature {
    Place place;
    std::vector<std::pair<std::string_view, std::string_view>> tags;
};

struct GoldName {
    Place place;
    std::vector<std::string_view> accepted;
};

/// One result of GridModel::locate_batch.
struct Located {
    geolect_status status;
    Estimate estimate;
};

namespace detail {

template <class T, void (*Free)(T *)> class Handle {
public:
    using Raw = T;
    /// Takes ownership.
    explicit Handle(T *raw) noexcept : raw_(raw) {}
    /// For calling the C functions directly.
    T *get() noexcept { return raw_.get(); }
    const T *get() const noexcept { return raw_.get(); }

private:
    struct Deleter {
        void operator()(T *raw) const noexcept { Free(raw); }
    };
    std::unique_ptr<T, Deleter> raw_;
};

template <class T, void (*Free)(T *)> struct Record : Handle<T, Free> {
    using Handle<T, Free>::Handle;
    const T *operator->() const noexcept { return this->get(); }
};

template <class Function, class... Args> geolect_status call(Function function, Args... args) {
    geolect_error *error = nullptr;
    const geolect_status status = function(args..., &error);
    if (status < 0) {
        const Handle<geolect_error, geolect_error_free> owned(error);
        throw Error(status, geolect_error_message(owned.get()));
    }
    return status;
}

template <class Owner, class Function, class... Args> Owner make(Function function, Args... args) {
    typename Owner::Raw *raw = nullptr;
    call(function, args..., &raw);
    return Owner(raw);
}

template <class T, class Function, class... Args> T value(Function function, Args... args) {
    T out{};
    call(function, args..., &out);
    return out;
}

template <class T, class Function, class... Args>
std::optional<T> maybe(Function function, Args... args) {
    T out{};
    return call(function, args..., &out) == GEOLECT_OK ? std::optional(out) : std::nullopt;
}

template <class Function, class T> auto span(Function function, const T *handle) noexcept {
    size_t size = 0;
    const auto *data = function(handle, &size);
    return Span(data, size);
}

template <class Model, class Function>
Model borrow(Function function, const void *data, size_t size, std::shared_ptr<const void> owner) {
    using Owner = std::shared_ptr<const void>;
    const geolect_release_callback release = [](void *kept) { delete static_cast<Owner *>(kept); };
    return make<Model>(function, data, size, release, new Owner(std::move(owner)));
}

inline geolect_text c(std::string_view text) noexcept { return {text.data(), text.size()}; }
inline const LatLon *c(const std::optional<LatLon> &at) noexcept { return at ? &*at : nullptr; }
inline geolect_post c(const Post &post) noexcept {
    return {c(post.text), post.location, c(post.author)};
}
inline geolect_place c(const Place &place) noexcept {
    return {c(place.name), place.location.value_or(LatLon{}), place.location.has_value()};
}
inline geolect_gazetteer_entry c(const GazetteerEntry &entry) noexcept {
    return {c(entry.place), c(entry.language), c(entry.translation)};
}

template <class T> auto c(const std::vector<T> &items) {
    std::vector<decltype(c(items[0]))> converted;
    converted.reserve(items.size());
    for (const T &item : items)
        converted.push_back(c(item));
    return converted;
}

/// Features as C takes them, with the tags that those point to.
struct Features {
    std::vector<std::vector<geolect_tag>> tags;
    std::vector<geolect_feature> raw;

    explicit Features(const std::vector<Feature> &features) {
        tags.reserve(features.size());
        for (const Feature &feature : features) {
            auto &own = tags.emplace_back();
            for (const auto &[key, value] : feature.tags)
                own.push_back({c(key), c(value)});
            raw.push_back({c(feature.place), own.data(), own.size()});
        }
    }
};

/// A builder whose job reports progress. It keeps the callback's exceptions out of the library.
template <class T, void (*Free)(T *), void (*SetProgress)(T *, geolect_progress_callback, void *)>
class Job : public Handle<T, Free> {
protected:
    using Handle<T, Free>::Handle;

    template <class Result, class Function, class Input>
    Result run(Function function, const Input *input, const ProgressCallback &callback) {
        struct Listener {
            const ProgressCallback &callback;
            std::exception_ptr thrown;
        } listener{callback, nullptr};
        const geolect_progress_callback notify = [](void *context, const geolect_progress *now) {
            auto &self = *static_cast<Listener *>(context);
            try {
                return !self.callback || self.callback(*now);
            } catch (...) {
                self.thrown = std::current_exception();
                return false;
            }
        };
        SetProgress(this->get(), notify, &listener);
        try {
            auto result = make<Result>(function, input, this->get());
            SetProgress(this->get(), nullptr, nullptr);
            return result;
        } catch (...) {
            SetProgress(this->get(), nullptr, nullptr);
            std::rethrow_exception(listener.thrown ? listener.thrown : std::current_exception());
        }
    }
};

} // namespace detail

using Evaluation = detail::Record<geolect_evaluation, geolect_evaluation_free>;
using Explanation = detail::Record<geolect_explanation, geolect_explanation_free>;
using FoundNames = detail::Record<geolect_found_names, geolect_found_names_free>;
using LocalTerms = detail::Record<geolect_local_terms, geolect_local_terms_free>;
using NamedEstimate = detail::Record<geolect_named_estimate, geolect_named_estimate_free>;
using Outline = detail::Record<geolect_outline, geolect_outline_free>;
using Ranking = detail::Record<geolect_ranking, geolect_ranking_free>;
using TranslationEvaluation =
    detail::Record<geolect_translation_evaluation, geolect_translation_evaluation_free>;
using Tuning = detail::Record<geolect_tuning, geolect_tuning_free>;

// ==== Cells, surfaces and smoothing

struct Cells : detail::Handle<geolect_cells, geolect_cells_free> {
    using Handle::Handle;
    explicit Cells(Grid grid) : Cells(detail::make<Cells>(geolect_cells_from_grid, grid)) {}
    explicit Cells(const std::vector<Site> &sites)
        : Cells(detail::make<Cells>(geolect_cells_from_sites, sites.data(), sites.size())) {}

    size_t size() const noexcept { return geolect_cells_count(get()); }
    Cell operator[](size_t index) const {
        return detail::value<Cell>(geolect_cells_get, get(), index);
    }
    std::optional<Cell> at(LatLon position) const {
        return detail::maybe<Cell>(geolect_cells_at, get(), position);
    }
    std::optional<Grid> as_grid() const noexcept {
        Grid grid{};
        return geolect_cells_as_grid(get(), &grid) ? std::optional(grid) : std::nullopt;
    }
    Outline outline(size_t index) const {
        return detail::make<Outline>(geolect_cells_outline, get(), index);
    }
};

struct Region : detail::Handle<geolect_region, geolect_region_free> {
    using Handle::Handle;

    Span<size_t> cells() const noexcept { return detail::span(geolect_region_cells, get()); }
    double probability() const noexcept { return geolect_region_probability(get()); }
    double area_km2() const noexcept { return geolect_region_area_km2(get()); }
    bool contains(LatLon position) const {
        return detail::value<bool>(geolect_region_contains, get(), position);
    }
    Outline outline() const { return detail::make<Outline>(geolect_region_outline, get()); }
};

struct Surface : detail::Handle<geolect_surface, geolect_surface_free> {
    using Handle::Handle;
    Surface(const Cells &cells, const std::vector<double> &values)
        : Surface(detail::make<Surface>(geolect_surface_new, cells.get(), values.data(),
                                        values.size())) {}

    Cells cells() const { return detail::make<Cells>(geolect_surface_cells, get()); }
    Span<double> values() const noexcept { return detail::span(geolect_surface_values, get()); }
    std::vector<double> values_per_km2() const {
        std::vector<double> out(values().size());
        detail::call(geolect_surface_values_per_km2, get(), out.data(), out.size());
        return out;
    }
    std::vector<size_t> top_cells(size_t count) const {
        std::vector<size_t> out(count < values().size() ? count : values().size());
        detail::value<size_t>(geolect_surface_top_cells, get(), out.data(), out.size());
        return out;
    }
    Surface normalized() const { return detail::make<Surface>(geolect_surface_normalized, get()); }
    Region region(double level) const {
        return detail::make<Region>(geolect_surface_region, get(), level);
    }
    double probability_in_box(Bounds bounds) const {
        return detail::value<double>(geolect_surface_probability_in_box, get(), bounds);
    }
    double probability_in_circle(LatLon centre, double km) const {
        return detail::value<double>(geolect_surface_probability_in_circle, get(), centre, km);
    }
};

struct GeoSmoother : detail::Handle<geolect_geo_smoother, geolect_geo_smoother_free> {
    using Handle::Handle;
    static GeoSmoother kernel(double bandwidth_km) {
        return detail::make<GeoSmoother>(geolect_geo_smoother_kernel, bandwidth_km);
    }
    static GeoSmoother rings(double alpha, size_t diameter) {
        return detail::make<GeoSmoother>(geolect_geo_smoother_rings, alpha, diameter);
    }

    Surface smooth(const Surface &surface) const {
        return detail::make<Surface>(geolect_geo_smoother_smooth, get(), surface.get());
    }
};

// ==== Counting a set of posts

struct Area : detail::Handle<geolect_area, geolect_area_free> {
    /// An outer ring, and then any holes.
    using Polygon = std::vector<std::vector<LatLon>>;

    using Handle::Handle;
    static Area of(const std::vector<Polygon> &polygons) {
        std::vector<std::vector<geolect_ring>> rings(polygons.size());
        std::vector<geolect_polygon> converted(polygons.size());
        for (size_t index = 0; index < polygons.size(); index++) {
            for (const auto &ring : polygons[index])
                rings[index].push_back({ring.data(), ring.size()});
            converted[index] = {rings[index].data(), rings[index].size()};
        }
        return detail::make<Area>(geolect_area_new, converted.data(), converted.size());
    }

    bool was_repaired() const noexcept { return geolect_area_was_repaired(get()); }
    double km2() const noexcept { return geolect_area_km2(get()); }
    Outline outline() const { return detail::make<Outline>(geolect_area_outline, get()); }
};

/// The result of Census::count.
struct Counts {
    std::vector<Share> areas;
    Share outside;
};

/// A range of countries, states or places with their posts, which owns their texts.
struct Breakdown : detail::Record<geolect_breakdown, geolect_breakdown_free> {
    using Record::Record;

    const geolect_counted_place *begin() const noexcept { return get()->places; }
    const geolect_counted_place *end() const noexcept { return begin() + size(); }
    size_t size() const noexcept { return get()->place_count; }
};

struct Census : detail::Handle<geolect_census, geolect_census_free> {
    using Handle::Handle;

    const geolect_census_info &info() const noexcept { return *geolect_census_get_info(get()); }
    Surface surface() const { return detail::make<Surface>(geolect_census_surface, get()); }
    std::vector<double> relative() const {
        std::vector<double> out(surface().values().size());
        detail::call(geolect_census_relative, get(), out.data(), out.size());
        return out;
    }
    Counts count(const std::vector<Area> &areas) const {
        std::vector<const geolect_area *> handles(areas.size());
        for (size_t index = 0; index < areas.size(); index++)
            handles[index] = areas[index].get();
        Counts counts{std::vector<Share>(areas.size()), {}};
        detail::call(geolect_census_count, get(), handles.data(), handles.size(),
                     counts.areas.data(), &counts.outside);
        return counts;
    }
    Breakdown count_by(geolect_count_by by) const {
        return detail::make<Breakdown>(geolect_census_count_by, get(), static_cast<uint32_t>(by));
    }
};

struct Counter : detail::Handle<geolect_counter, geolect_counter_free> {
    using Handle::Handle;

    void add(const std::vector<std::string_view> &texts) {
        detail::call(geolect_counter_add, get(), detail::c(texts).data(), texts.size());
    }
    Census finish() const { return detail::make<Census>(geolect_counter_finish, get()); }
};

// ==== Locating posts

/// A range of PlaceDetails, which owns their texts.
struct FoundPlaces : detail::Record<geolect_found_places, geolect_found_places_free> {
    using Record::Record;

    const PlaceDetails *begin() const noexcept { return get()->places; }
    const PlaceDetails *end() const noexcept { return begin() + size(); }
    const PlaceDetails &operator[](size_t index) const noexcept { return begin()[index]; }
    size_t size() const noexcept { return get()->place_count; }
    bool empty() const noexcept { return size() == 0; }
};

/// The result of GridModel::locate_named_batch.
struct NamedBatch {
    std::vector<Located> answers;
    FoundPlaces places;
};

struct GridModel : detail::Handle<geolect_grid_model, geolect_grid_model_free> {
    using Handle::Handle;
    static GridModel world() { return detail::make<GridModel>(geolect_grid_model_world); }
    static GridModel load(const std::string &path) {
        return detail::make<GridModel>(geolect_grid_model_load, path.c_str());
    }
    static GridModel from_bytes(const void *data, size_t size) {
        return detail::make<GridModel>(geolect_grid_model_from_bytes, data, size);
    }
    /// `owner` is kept for as long as the bytes are used. For static bytes it may be null.
    static GridModel from_borrowed(const void *data, size_t size,
                                   std::shared_ptr<const void> owner) {
        return detail::borrow<GridModel>(geolect_grid_model_from_borrowed, data, size,
                                         std::move(owner));
    }

    void save(const std::string &path) const {
        detail::call(geolect_grid_model_save, get(), path.c_str());
    }
    Span<uint8_t> bytes() const noexcept { return detail::span(geolect_grid_model_bytes, get()); }
    const geolect_model_info &info() const noexcept { return *geolect_grid_model_info(get()); }
    Cells cells() const { return detail::make<Cells>(geolect_grid_model_cells, get()); }

    /// The model for posts that are known to be from within `bounds`.
    GridModel within(Bounds bounds) const {
        return detail::make<GridModel>(geolect_grid_model_within, get(), bounds);
    }
    /// The model that takes only named places with at least this confidence.
    GridModel with_min_confidence(double least) const {
        return detail::make<GridModel>(geolect_grid_model_with_min_confidence, get(), least);
    }

    FoundPlaces places(std::string_view text) const {
        return detail::make<FoundPlaces>(geolect_grid_model_places, get(), detail::c(text));
    }
    FoundPlaces places_batch(const std::vector<std::string_view> &texts, size_t threads = 0) const {
        return detail::make<FoundPlaces>(geolect_grid_model_places_batch, get(),
                                         detail::c(texts).data(), texts.size(), threads);
    }

    /// Empty if there is no evidence, the post is from elsewhere, or the best guess is too
    /// uncertain.
    std::optional<Estimate> locate(std::string_view text) const {
        return detail::maybe<Estimate>(geolect_grid_model_locate, get(), detail::c(text));
    }
    std::optional<Estimate> locate_within(std::string_view text, double max_error_km) const {
        return detail::maybe<Estimate>(geolect_grid_model_locate_within, get(), detail::c(text),
                                       max_error_km);
    }
    NamedEstimate locate_named(std::string_view text,
                               std::optional<double> max_error_km = {}) const {
        return detail::make<NamedEstimate>(geolect_grid_model_locate_named, get(), detail::c(text),
                                           max_error_km.value_or(info().default_max_error_km));
    }
    std::vector<Located> locate_batch(const std::vector<std::string_view> &texts,
                                      std::optional<double> max_error_km = {},
                                      size_t threads = 0) const {
        return locate_all(texts, max_error_km, threads, [](auto... args) {
            detail::call(geolect_grid_model_locate_batch, args...);
        });
    }
    NamedBatch locate_named_batch(const std::vector<std::string_view> &texts,
                                  std::optional<double> max_error_km = {},
                                  size_t threads = 0) const {
        FoundPlaces places(nullptr);
        auto answers = locate_all(texts, max_error_km, threads, [&](auto... args) {
            places = detail::make<FoundPlaces>(geolect_grid_model_locate_named_batch, args...);
        });
        return {std::move(answers), std::move(places)};
    }
    Surface posterior(std::string_view text) const {
        return detail::make<Surface>(geolect_grid_model_posterior, get(), detail::c(text));
    }
    Surface prior() const { return detail::make<Surface>(geolect_grid_model_prior, get()); }
    Counter counter(size_t threads = 0) const {
        return detail::make<Counter>(geolect_grid_model_counter, get(), threads);
    }
    Explanation explain(std::string_view text) const {
        return detail::make<Explanation>(geolect_grid_model_explain, get(), detail::c(text));
    }
    LocalTerms local_terms() const {
        return detail::make<LocalTerms>(geolect_grid_model_local_terms, get());
    }
    Evaluation evaluate(const std::vector<Post> &posts) const {
        return detail::make<Evaluation>(geolect_grid_model_evaluate, get(), detail::c(posts).data(),
                                        posts.size());
    }

private:
    template <class Call>
    std::vector<Located> locate_all(const std::vector<std::string_view> &texts,
                                    std::optional<double> max_error_km, size_t threads,
                                    Call call) const {
        std::vector<Estimate> estimates(texts.size());
        std::vector<geolect_status> statuses(texts.size());
        call(get(), detail::c(texts).data(), texts.size(),
             max_error_km.value_or(info().default_max_error_km), threads, estimates.data(),
             statuses.data());
        std::vector<Located> out(texts.size());
        for (size_t index = 0; index < out.size(); index++)
            out[index] = {statuses[index], estimates[index]};
        return out;
    }
};

struct Corpus : detail::Handle<geolect_corpus, geolect_corpus_free> {
    Corpus() : Handle(geolect_corpus_new()) {}

    void push(const Post &post) {
        const geolect_post converted = detail::c(post);
        detail::call(geolect_corpus_push, get(), &converted);
    }
    size_t size() const noexcept { return geolect_corpus_count(get()); }
};

struct Gazetteer : detail::Handle<geolect_gazetteer, geolect_gazetteer_free> {
    Gazetteer() : Handle(geolect_gazetteer_new()) {}

    void push(const GazetteerPlace &place) {
        const auto names = detail::c(place.alternate_names);
        const geolect_gazetteer_place converted{
            detail::c(place.name), place.location,    static_cast<uint32_t>(place.kind),
            place.population,      place.extent_km,   names.data(),
            names.size(),          place.line.data(), place.line.size()};
        detail::call(geolect_gazetteer_push_with_details, get(), &converted,
                     detail::c(place.country), detail::c(place.state), place.geonames_id);
    }
    size_t size() const noexcept { return geolect_gazetteer_count(get()); }
};

struct BigramOptions : detail::Handle<geolect_bigram_options, geolect_bigram_options_free> {
    using Handle::Handle;
    BigramOptions() : Handle(geolect_bigram_options_new()) {}
    static BigramOptions paper() { return BigramOptions(geolect_bigram_options_paper()); }

    void set_grid(size_t grid) { geolect_bigram_options_set_grid(get(), grid); }
    void set_alpha(double alpha) { geolect_bigram_options_set_alpha(get(), alpha); }
    void set_diameter(size_t rings) { geolect_bigram_options_set_diameter(get(), rings); }
    void set_stopwords(size_t words) { geolect_bigram_options_set_stopwords(get(), words); }
    void set_bigram_weight(double weight) {
        geolect_bigram_options_set_bigram_weight(get(), weight);
    }
    void set_language_model(geolect_language_model model) {
        detail::call(geolect_bigram_options_set_language_model, get(), model);
    }
    void set_flag(geolect_bigram_flag flag, bool on) {
        detail::call(geolect_bigram_options_set_flag, get(), flag, on);
    }
};

struct Trainer : detail::Job<geolect_trainer, geolect_trainer_free, geolect_trainer_set_progress> {
    Trainer() : Job(geolect_trainer_new()) {}

    void set_cells(size_t cells) { geolect_trainer_set_cells(get(), cells); }
    void set_bounds(Bounds bounds) { detail::call(geolect_trainer_set_bounds, get(), bounds); }
    void set_min_authors(size_t authors) { geolect_trainer_set_min_authors(get(), authors); }
    void set_anonymous(bool anonymous) { geolect_trainer_set_anonymous(get(), anonymous); }
    void set_atlas(bool atlas) { geolect_trainer_set_atlas(get(), atlas); }
    void set_world(bool world) { geolect_trainer_set_world(get(), world); }
    void set_keep_rare_mentions(bool keep) { geolect_trainer_set_keep_rare_mentions(get(), keep); }
    void set_max_size(size_t bytes) { geolect_trainer_set_max_size(get(), bytes); }
    void set_threads(size_t threads) { geolect_trainer_set_threads(get(), threads); }
    void set_bigram(const BigramOptions &options) {
        geolect_trainer_set_bigram(get(), options.get());
    }
    void set_bigram(const Tuning &tuning) { geolect_trainer_set_bigram(get(), tuning->options); }
    void check() const { detail::call(geolect_trainer_check, get()); }

    GridModel train(const Corpus &corpus, const ProgressCallback &progress = {}) {
        return run<GridModel>(geolect_grid_model_train, corpus.get(), progress);
    }
    /// The corpus may be empty.
    GridModel train(const Corpus &corpus, const Gazetteer &gazetteer,
                    const ProgressCallback &progress = {}) {
        const auto with_places = [&](const geolect_corpus *posts, auto... rest) {
            return geolect_grid_model_train_with_gazetteer(posts, gazetteer.get(), rest...);
        };
        return run<GridModel>(with_places, corpus.get(), progress);
    }
};

struct Tuner : detail::Job<geolect_tuner, geolect_tuner_free, geolect_tuner_set_progress> {
    Tuner() : Job(geolect_tuner_new()) {}

    void set_grids(size_t first, size_t last) { geolect_tuner_set_grids(get(), first, last); }
    void set_split(geolect_split split) { detail::call(geolect_tuner_set_split, get(), split); }
    void set_min_authors(size_t authors) { geolect_tuner_set_min_authors(get(), authors); }
    void set_anonymous(bool anonymous) { geolect_tuner_set_anonymous(get(), anonymous); }
    void set_seed(uint64_t seed) { geolect_tuner_set_seed(get(), seed); }
    void set_bounds(Bounds bounds) { detail::call(geolect_tuner_set_bounds, get(), bounds); }
    void set_threads(size_t threads) { geolect_tuner_set_threads(get(), threads); }
    void set_options(const BigramOptions &options) {
        geolect_tuner_set_options(get(), options.get());
    }
    void check() const { detail::call(geolect_tuner_check, get()); }

    Tuning tune(const Corpus &corpus, const ProgressCallback &progress = {}) {
        return run<Tuning>(geolect_grid_model_tune, corpus.get(), progress);
    }
};

// ==== Translating names

struct Answer : detail::Record<geolect_answer, geolect_answer_free> {
    using Record::Record;

    /// A copy, so that it may outlive the answer. Empty unless the status is GEOLECT_OK.
    std::optional<std::string> translation() const {
        if (get()->status != GEOLECT_OK)
            return std::nullopt;
        return std::string(view(get()->translation));
    }
    Span<geolect_candidate> candidates() const noexcept {
        return {get()->candidates, get()->candidate_count};
    }
};

/// One result of Target::translate_batch. There is no answer if the status is a failure.
struct Translated {
    geolect_status status;
    std::optional<Answer> answer;
};

struct TagTranslator;

struct Target : detail::Handle<geolect_target, geolect_target_free> {
    using Handle::Handle;

    void set_min_confidence(double confidence) {
        detail::call(geolect_target_set_min_confidence, get(), confidence);
    }
    void set_method(geolect_translation_method method) {
        detail::call(geolect_target_set_method, get(), method);
    }
    void set_paper_method(geolect_paper_score score, bool pruning, bool hierarchy, double km) {
        detail::call(geolect_target_set_paper_method, get(), score, pruning, hierarchy, km);
    }
    void set_sources(const std::vector<geolect_source> &sources) {
        const std::vector<uint32_t> numbers(sources.begin(), sources.end());
        detail::call(geolect_target_set_sources, get(), numbers.data(), numbers.size());
    }
    void set_names_language(std::string_view language) {
        detail::call(geolect_target_set_names_language, get(), detail::c(language));
    }
    void add_gazetteer(const std::vector<GazetteerEntry> &entries) {
        detail::call(geolect_target_add_gazetteer, get(), detail::c(entries).data(),
                     entries.size());
    }
    void add_map(const std::vector<Feature> &features) {
        detail::call(geolect_target_add_map, get(), detail::Features(features).raw.data(),
                     features.size());
    }

    Answer translate_feature(const Feature &feature) const {
        return detail::make<Answer>(geolect_target_translate_feature, get(),
                                    detail::Features({feature}).raw.data());
    }
    Answer translate(std::string_view name, std::optional<LatLon> location = {}) const {
        return detail::make<Answer>(geolect_target_translate, get(), detail::c(name),
                                    detail::c(location));
    }
    std::vector<Translated> translate_batch(const std::vector<Place> &places,
                                            size_t threads = 0) const {
        std::vector<geolect_answer *> answers(places.size());
        std::vector<geolect_status> statuses(places.size());
        std::vector<Translated> out(places.size());
        detail::call(geolect_target_translate_batch, get(), detail::c(places).data(), places.size(),
                     threads, answers.data(), statuses.data());
        for (size_t index = 0; index < out.size(); index++) {
            out[index].status = statuses[index];
            if (answers[index] != nullptr)
                out[index].answer.emplace(answers[index]);
        }
        return out;
    }
    Ranking candidates(std::string_view name, std::optional<LatLon> location = {}) const {
        return detail::make<Ranking>(geolect_target_candidates, get(), detail::c(name),
                                     detail::c(location));
    }
    FoundNames confident_pairs(size_t threads = 0) const {
        return detail::make<FoundNames>(geolect_target_confident_pairs, get(), threads);
    }
    TagTranslator cut_down(size_t threads = 0) const;
    TranslationEvaluation evaluate(const std::vector<GoldName> &gold) const {
        std::vector<std::vector<geolect_text>> accepted(gold.size());
        std::vector<geolect_gold_name> names(gold.size());
        for (size_t index = 0; index < gold.size(); index++) {
            const auto &texts = accepted[index] = detail::c(gold[index].accepted);
            names[index] = {detail::c(gold[index].place), texts.data(), texts.size()};
        }
        return detail::make<TranslationEvaluation>(geolect_target_evaluate, get(), names.data(),
                                                   names.size());
    }
    TranslationEvaluation evaluate_map(const std::vector<Feature> &features) const {
        return detail::make<TranslationEvaluation>(geolect_target_evaluate_map, get(),
                                                   detail::Features(features).raw.data(),
                                                   features.size());
    }
};

struct TagTranslator : detail::Handle<geolect_tag_translator, geolect_tag_translator_free> {
    using Handle::Handle;
    static TagTranslator world() {
        return detail::make<TagTranslator>(geolect_tag_translator_world);
    }
    static TagTranslator load(const std::string &path) {
        return detail::make<TagTranslator>(geolect_tag_translator_load, path.c_str());
    }
    static TagTranslator from_bytes(const void *data, size_t size) {
        return detail::make<TagTranslator>(geolect_tag_translator_from_bytes, data, size);
    }
    /// `owner` is kept for as long as the bytes are used. For static bytes it may be null.
    static TagTranslator from_borrowed(const void *data, size_t size,
                                       std::shared_ptr<const void> owner) {
        return detail::borrow<TagTranslator>(geolect_tag_translator_from_borrowed, data, size,
                                             std::move(owner));
    }

    void save(const std::string &path) const {
        detail::call(geolect_tag_translator_save, get(), path.c_str());
    }
    Span<uint8_t> bytes() const noexcept {
        return detail::span(geolect_tag_translator_bytes, get());
    }
    const geolect_translator_info &info() const noexcept {
        return *geolect_tag_translator_info(get());
    }
    Target target(std::string_view language, const std::vector<Place> &map_names = {}) const {
        return detail::make<Target>(geolect_tag_translator_target, get(), detail::c(language),
                                    detail::c(map_names).data(), map_names.size());
    }
};

inline TagTranslator Target::cut_down(size_t threads) const {
    return detail::make<TagTranslator>(geolect_target_cut_down, get(), threads);
}

struct PhotoSet : detail::Handle<geolect_photo_set, geolect_photo_set_free> {
    PhotoSet() : Handle(geolect_photo_set_new()) {}

    void push(const std::vector<std::string_view> &tags, std::optional<LatLon> location = {},
              std::string_view author = {}) {
        const auto texts = detail::c(tags);
        const geolect_photo photo{texts.data(), texts.size(), detail::c(author),
                                  location.value_or(LatLon{}), location.has_value()};
        detail::call(geolect_photo_set_push, get(), &photo);
    }
    size_t size() const noexcept { return geolect_photo_set_count(get()); }
};

struct Miner : detail::Job<geolect_miner, geolect_miner_free, geolect_miner_set_progress> {
    Miner() : Job(geolect_miner_new()) {}

    void add_region(std::string_view name, std::string_view parent = {}) {
        detail::call(geolect_miner_add_region, get(), detail::c(name), detail::c(parent));
    }
    void add_gazetteer(const std::vector<GazetteerEntry> &entries) {
        detail::call(geolect_miner_add_gazetteer, get(), detail::c(entries).data(), entries.size());
    }
    void set_anonymous(bool anonymous) { geolect_miner_set_anonymous(get(), anonymous); }
    void set_threads(size_t threads) { geolect_miner_set_threads(get(), threads); }
    void check() const { detail::call(geolect_miner_check, get()); }

    TagTranslator mine(const PhotoSet &photos, const ProgressCallback &progress = {}) {
        return run<TagTranslator>(geolect_tag_translator_mine, photos.get(), progress);
    }
};

} // namespace geolect

#endif
