/* The network of games/wide/network.pxi in floating point, with its gradients, for tools/train_wide. */
#pragma once
#include "platform/units.h"
#include "training/floats.h"

enum { FLOAT_LAYERS = 5, FLOAT_CELLS = 400, FLOAT_SIDE = 20, TABLE_ROWS = 36, ROWS_AT_ONCE = 4 };
enum { FLOAT_PARTS = UNIT_COUNT * sizeof(float) / sizeof(Floats) };

typedef union {
  float unit[UNIT_COUNT];
  Floats part[FLOAT_PARTS];
} FloatUnits;

/* Every kind of weight has as many rows, used or not, so that NumPy can take them as one array. */
typedef FloatUnits FloatTable[TABLE_ROWS];

typedef struct {
  FloatTable to_lines, from_cell, from_rays, from_board, line_bias, line_gate, ray_bias, cell_bias;
} FloatLayer;

typedef struct {
  FloatTable marks;
  FloatLayer layers[FLOAT_LAYERS];
  FloatTable from_highest, from_mean, value_bias, value_head, move_head;
} FloatNetwork;

typedef struct {
  int first, step, length;
} FloatRay;

/* One position on its way through the network, and back. */
typedef struct {
  const FloatNetwork *net, *transposed;
  FloatNetwork *gradients;
  int cell_count, line_length, ray_count;
  FloatRay rays[6 * FLOAT_SIDE];
  const uint8_t *marks, *kinds;
  _Alignas(64) FloatUnits cells[FLOAT_LAYERS + 1][FLOAT_CELLS];
  FloatUnits highest[FLOAT_LAYERS + 1];
  FloatUnits sent[FLOAT_LAYERS][FLOAT_CELLS], heard[FLOAT_LAYERS][FLOAT_CELLS];
  FloatUnits mean, hidden;
  FloatUnits by_cells[FLOAT_CELLS], by_above[FLOAT_CELLS], by_sent[FLOAT_CELLS], by_heard[FLOAT_CELLS];
  float lead, merits[FLOAT_CELLS]; /* the outputs; the caller replaces them by their gradients */
} FloatPass;

#define EACH_PART for (int part = 0; part < FLOAT_PARTS; part++)
#define EACH_UNIT for (int unit = 0; unit < UNIT_COUNT; unit++)
#define EACH_CELL for (int cell = 0; cell < p->cell_count; cell++)

/* out[row] += the sum over terms of factors[row * row_step + term * term_step] * units[term] */
static inline void add_weighted(FloatUnits *out, int rows, const float *factors, int row_step,
                                int term_step, const FloatUnits *units, int terms) {
  for (int first = 0; first < rows; first += ROWS_AT_ONCE) {
    Floats sums[ROWS_AT_ONCE][FLOAT_PARTS] = {0};
    for (int term = 0; term < terms; term++)
      for (int row = 0; row < ROWS_AT_ONCE; row++) {
        float factor = factors[(first + row) * row_step + term * term_step];
        EACH_PART sums[row][part] = multiply_add(factor, units[term].part[part], sums[row][part]);
      }
    for (int row = 0; row < ROWS_AT_ONCE; row++)
      EACH_PART out[first + row].part[part] += sums[row][part];
  }
}

static void add_times_matrix(FloatUnits *out, const FloatUnits *in, const FloatUnits *matrix,
                             int count) {
  add_weighted(out, count, (const float *)in, UNIT_COUNT, 1, matrix, UNIT_COUNT);
}

static void add_matrix_gradient(FloatUnits *gradient, const FloatUnits *in, const FloatUnits *by_out,
                                int count) {
  add_weighted(gradient, UNIT_COUNT, (const float *)in, 1, UNIT_COUNT, by_out, count);
}

static FloatUnits times_matrix(const FloatUnits *in, const FloatUnits *matrix) {
  FloatUnits out = {0};
  EACH_UNIT EACH_PART out.part[part] += in->unit[unit] * matrix[unit].part[part];
  return out;
}

/* For each line, the sum of its places; or for each place, that of its lines. */
static inline void sum_windows(Floats *out, int count, const Floats *in, int in_count, int length,
                               int behind) {
  Floats running[FLOAT_SIDE + 1];
  running[0] = (Floats){0};
  for (int i = 0; i < in_count; i++) running[i + 1] = running[i] + in[i];
  for (int i = 0; i < count; i++) {
    int start = i - behind, end = start + length;
    out[i] = running[end < in_count ? end : in_count] -
             running[start < 0 ? 0 : start < in_count ? start : in_count];
  }
}

/* Forward it adds to `heard`. Backward it works the same out again, and adds to the gradients. */
static inline void pass_ray(FloatPass *p, int n, FloatRay ray, const uint8_t *kinds, int lines,
                            int part, int backward) {
  const FloatLayer *layer = &p->net->layers[n];
  const int length = p->line_length;
  Floats places[FLOAT_SIDE], totals[FLOAT_SIDE], answers[FLOAT_SIDE];
#define AT(units, place) (units)[ray.first + (place) * ray.step].part[part]
  for (int i = 0; i < ray.length; i++) places[i] = AT(p->sent[n], i);
  sum_windows(totals, lines, places, ray.length, length, 0);
  for (int i = 0; i < lines; i++) {
    totals[i] += layer->line_bias[kinds[i]].part[part];
    answers[i] = where_positive(totals[i], totals[i] * layer->line_gate[kinds[i]].part[part]);
  }
  sum_windows(places, ray.length, answers, lines, length, length - 1);
  for (int i = 0; i < ray.length; i++) places[i] += layer->ray_bias->part[part];
  if (!backward) {
    for (int i = 0; i < ray.length; i++) AT(p->heard[n], i) += where_positive(places[i], places[i]);
    return;
  }
  FloatLayer *gradients = &p->gradients->layers[n];
  Floats by_bias = {0};
  for (int i = 0; i < ray.length; i++)
    by_bias += places[i] = where_positive(places[i], AT(p->by_heard, i));
  gradients->ray_bias->part[part] += by_bias;
  sum_windows(answers, lines, places, ray.length, length, 0);
  for (int i = 0; i < lines; i++) {
    Floats by_answer = where_positive(totals[i], answers[i]);
    gradients->line_gate[kinds[i]].part[part] += by_answer * totals[i];
    totals[i] = by_answer * layer->line_gate[kinds[i]].part[part];
    gradients->line_bias[kinds[i]].part[part] += totals[i];
  }
  sum_windows(places, ray.length, totals, lines, length, length - 1);
  for (int i = 0; i < ray.length; i++) AT(p->by_sent, i) += places[i];
#undef AT
}

static void pass_rays(FloatPass *p, int n, int backward) {
  const uint8_t *kinds = p->kinds;
  for (const FloatRay *ray = p->rays; ray < p->rays + p->ray_count; ray++) {
    int lines = ray->length < p->line_length ? 0 : ray->length - p->line_length + 1;
    EACH_PART pass_ray(p, n, *ray, kinds, lines, part, backward);
    kinds += lines;
  }
}

static void pool_highest(FloatPass *p, int n) {
  FloatUnits top = p->cells[n][0];
  EACH_CELL EACH_PART {
    Floats more = p->cells[n][cell].part[part];
    Mask higher = more > top.part[part];
    top.part[part] = (Floats)(((Mask)more & higher) | ((Mask)top.part[part] & ~higher));
  }
  p->highest[n] = top;
}

/* The first cell that has a unit's highest value takes its gradient. */
static void unpool_highest(FloatPass *p, int n, FloatUnits left) {
  EACH_CELL EACH_PART {
    Mask is_top = p->cells[n][cell].part[part] == p->highest[n].part[part];
    p->by_cells[cell].part[part] += (Floats)((Mask)left.part[part] & is_top);
    left.part[part] = (Floats)((Mask)left.part[part] & ~is_top);
  }
}

static void float_forward(FloatPass *p) {
  const FloatNetwork *net = p->net;
  const size_t bytes = p->cell_count * sizeof(FloatUnits);
  EACH_CELL p->cells[0][cell] = net->marks[p->marks[cell]];
  for (int n = 0; n < FLOAT_LAYERS; n++) {
    const FloatLayer *layer = &net->layers[n];
    FloatUnits *next = p->cells[n + 1];
    pool_highest(p, n);
    memset(p->sent[n], 0, bytes);
    memset(p->heard[n], 0, bytes);
    add_times_matrix(p->sent[n], p->cells[n], layer->to_lines, p->cell_count);
    pass_rays(p, n, 0);
    FloatUnits bias = times_matrix(&p->highest[n], layer->from_board);
    EACH_PART bias.part[part] += layer->cell_bias->part[part];
    EACH_CELL EACH_PART next[cell].part[part] = p->cells[n][cell].part[part] + bias.part[part];
    add_times_matrix(next, p->cells[n], layer->from_cell, p->cell_count);
    add_times_matrix(next, p->heard[n], layer->from_rays, p->cell_count);
    EACH_CELL EACH_PART
      next[cell].part[part] = where_positive(next[cell].part[part], next[cell].part[part]);
  }
  const FloatUnits *last = p->cells[FLOAT_LAYERS];
  pool_highest(p, FLOAT_LAYERS);
  p->mean = (FloatUnits){0};
  EACH_CELL {
    float merit = 0;
    EACH_UNIT merit += last[cell].unit[unit] * net->move_head->unit[unit];
    EACH_PART p->mean.part[part] += last[cell].part[part] * (1.f / p->cell_count);
    p->merits[cell] = merit;
  }
  FloatUnits by_highest = times_matrix(&p->highest[FLOAT_LAYERS], net->from_highest);
  FloatUnits by_mean = times_matrix(&p->mean, net->from_mean);
  p->lead = 0;
  EACH_UNIT {
    float total = by_highest.unit[unit] + by_mean.unit[unit] + net->value_bias->unit[unit];
    p->hidden.unit[unit] = total > 0 ? total : 0;
    p->lead += p->hidden.unit[unit] * net->value_head->unit[unit];
  }
}

static void heads_backward(FloatPass *p) {
  const FloatNetwork *net = p->net;
  FloatNetwork *gradients = p->gradients;
  FloatUnits by_hidden;
  EACH_PART {
    gradients->value_head->part[part] += p->lead * p->hidden.part[part];
    by_hidden.part[part] = where_positive(p->hidden.part[part], p->lead * net->value_head->part[part]);
    gradients->value_bias->part[part] += by_hidden.part[part];
  }
  add_matrix_gradient(gradients->from_highest, &p->highest[FLOAT_LAYERS], &by_hidden, 1);
  add_matrix_gradient(gradients->from_mean, &p->mean, &by_hidden, 1);
  FloatUnits by_mean = times_matrix(&by_hidden, p->transposed->from_mean);
  EACH_CELL EACH_PART {
    gradients->move_head->part[part] += p->merits[cell] * p->cells[FLOAT_LAYERS][cell].part[part];
    p->by_cells[cell].part[part] =
        p->merits[cell] * net->move_head->part[part] + by_mean.part[part] * (1.f / p->cell_count);
  }
  unpool_highest(p, FLOAT_LAYERS, times_matrix(&by_hidden, p->transposed->from_highest));
}

static void float_backward(FloatPass *p) {
  const size_t bytes = p->cell_count * sizeof(FloatUnits);
  heads_backward(p);
  for (int n = FLOAT_LAYERS - 1; n >= 0; n--) {
    const FloatLayer *transposed = &p->transposed->layers[n];
    FloatLayer *gradients = &p->gradients->layers[n];
    FloatUnits by_bias = {0};
    EACH_CELL EACH_PART {
      Floats kept = where_positive(p->cells[n + 1][cell].part[part], p->by_cells[cell].part[part]);
      by_bias.part[part] += p->by_above[cell].part[part] = p->by_cells[cell].part[part] = kept;
    }
    EACH_PART gradients->cell_bias->part[part] += by_bias.part[part];
    add_matrix_gradient(gradients->from_board, &p->highest[n], &by_bias, 1);
    add_matrix_gradient(gradients->from_cell, p->cells[n], p->by_above, p->cell_count);
    add_matrix_gradient(gradients->from_rays, p->heard[n], p->by_above, p->cell_count);
    memset(p->by_heard, 0, bytes);
    memset(p->by_sent, 0, bytes);
    add_times_matrix(p->by_heard, p->by_above, transposed->from_rays, p->cell_count);
    pass_rays(p, n, 1);
    add_matrix_gradient(gradients->to_lines, p->cells[n], p->by_sent, p->cell_count);
    add_times_matrix(p->by_cells, p->by_above, transposed->from_cell, p->cell_count);
    add_times_matrix(p->by_cells, p->by_sent, transposed->to_lines, p->cell_count);
    unpool_highest(p, n, times_matrix(&by_bias, transposed->from_board));
  }
  EACH_CELL EACH_PART p->gradients->marks[p->marks[cell]].part[part] += p->by_cells[cell].part[part];
}

#undef EACH_PART
#undef EACH_UNIT
#undef EACH_CELL
