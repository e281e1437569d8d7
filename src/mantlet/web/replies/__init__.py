"""The replies that only HTTP has, such as errors and downloads. The rest are `render.replies`."""
