/* tiled_multiply of simulator.cl in CUDA, for NVIDIA's compute-sanitizer. It has the inputs of
 * simulator.c, and prints a row like that one's. */
#include <chrono>
#include <cstdio>
#include <vector>

enum { TILE = 16, SIDE = 1024, COUNT = SIDE * SIDE };

__global__ void tiled_multiply(const float *a, const float *b, float *out, int side)
{
    __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int col = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0.0f;
    for (int start = 0; start < side; start += TILE) {
        tile_a[y][x] = a[row * side + start + x];
        tile_b[y][x] = b[(start + y) * side + col];
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += tile_a[y][i] * tile_b[i][x];
        __syncthreads();
    }
    out[row * side + col] = sum;
}

int main()
{
    std::vector<float> values(COUNT);
    float *buffers[3];
    for (unsigned index = 0; index < 3; index++) {
        for (unsigned i = 0; i < COUNT; i++)
            values[i] = (i * i + index) * 2654435761U >> 28;
        cudaMalloc(&buffers[index], COUNT * sizeof(float));
        cudaMemcpy(buffers[index], values.data(), COUNT * sizeof(float), cudaMemcpyHostToDevice);
    }
    const auto start = std::chrono::steady_clock::now();
    tiled_multiply<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(buffers[0], buffers[1],
                                                                         buffers[2], SIDE);
    cudaDeviceSynchronize();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    cudaMemcpy(values.data(), buffers[2], COUNT * sizeof(float), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (unsigned i = 0; i < COUNT; i++)
        sum += (i % 7 + 1) * (double)values[i];
    printf("%g 0 %.17g\n", seconds.count(), sum);
    return cudaGetLastError() != cudaSuccess;
}
