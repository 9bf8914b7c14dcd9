"""seengpu.torch. It needs `--torch`, or `--cuda` for tensors on the GPU too."""

import pytest
import torch

import seengpu as sg
import seengpu.numpy as np
import seengpu.torch

SOURCE = """
@compute fun ripple(x: Buffer<Float>, gain: Buffer<Float>, y: Buffer<Float>) {
    let i = global_invocation_id.x
    y[i] = tanh(gain[0] * x[i]) + 0.1 * x[max(i - 1, 0)] * x[i]
}"""


def pytest_generate_tests(metafunc):
    metafunc.parametrize("device", ["cpu", "cuda"][: 1 + metafunc.config.getoption("--cuda")])


@pytest.fixture
def ripple():
    kernel = sg.compile(SOURCE).ripple

    def apply(x, gain):
        y = np.empty_like(x)
        kernel.launch(x.size, x, gain, y)
        return y

    torch.manual_seed(0)
    return seengpu.torch.function(apply)


def drawn(device, *shape, dtype=torch.float64):
    return torch.randn(*shape, dtype=dtype, device=device, requires_grad=True)


def test_gradcheck_passes_on_a_kernel(ripple, device):
    assert torch.autograd.gradcheck(ripple, (drawn(device, 3, 4), drawn(device, 1)))
    assert torch.autograd.gradcheck(
        ripple, (drawn(device, 200, 100), drawn(device, 1)), fast_mode=True
    )


def test_gradcheck_passes_on_complex_numbers_and_several_results(device):
    @seengpu.torch.function
    def f(z, rows, *, power):
        return np.fft.fft(z[rows]) ** power, np.abs(z).sum(), np.abs(z).argmax()

    rows = torch.tensor([2, 0, 2], device=device)
    z = drawn(device, 3, 4, dtype=torch.complex128)
    assert torch.autograd.gradcheck(lambda z: f(z, rows, power=2), z)
    spectrum, _, place = f(z, rows, power=2)
    torch.testing.assert_close(spectrum, torch.fft.fft(z[rows]) ** 2)
    assert place == z.abs().argmax()


def test_a_result_can_be_changed_in_place(device):
    x = drawn(device, 100_000)
    y = seengpu.torch.function(np.exp)(x)
    y.mul_(2).sum().backward()
    torch.testing.assert_close(x.grad, 2 * x.detach().exp())


def test_it_needs_no_gradient(ripple, device):
    x, gain = drawn(device, 5), drawn(device, 1)
    with torch.no_grad():
        y = ripple(x, gain)
    assert (y.device, y.requires_grad) == (x.device, False)
    torch.testing.assert_close(y, (gain * x).tanh() + 0.1 * x[[0, 0, 1, 2, 3]] * x)


def test_a_model_with_a_kernel_in_it_trains(ripple, device):
    first, last = torch.nn.Linear(2, 64, device=device), torch.nn.Linear(64, 1, device=device)
    gain = torch.ones(1, device=device, requires_grad=True)
    points = torch.randn(512, 2, device=device)
    heights = points.sin().prod(dim=1, keepdim=True)
    adam, losses = torch.optim.Adam([*first.parameters(), *last.parameters(), gain], 0.02), []
    for _ in range(300):
        adam.zero_grad()
        losses.append((last(ripple(first(points), gain)) - heights).square().mean())
        losses[-1].backward()
        adam.step()
    assert losses[-1] < 0.1 * heights.var()
    assert gain != 1
