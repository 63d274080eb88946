"""Plans launches into batches, submits them, and turns their journals into runs."""
