import pytest

import solver


@pytest.fixture
def verify_bytes(tmp_path):
    def verify(data):
        path = tmp_path / "forged.proof"
        path.write_bytes(data)
        return solver.verify(path)

    return verify
